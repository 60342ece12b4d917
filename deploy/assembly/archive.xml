<?xml version="1.0" encoding="UTF-8"?>
<!-- The whole roundtrip command, for a machine that has only a JRE. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>../deploy/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <includes>
        <include>roundtrip</include>
        <include>ready</include>
        <include>server.options</include>
      </includes>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>deploy/alerts.yml</include>
        <include>deploy/grafana.json</include>
        <include>deploy/kubernetes.yml</include>
        <!-- The sources that the manual links to. -->
        <include>examples/*/src/main/**</include>
        <include>examples/fraud-check/fraud.properties</include>
        <include>schemas/src/main/avro/*.avdl</include>
      </includes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
    </dependencySet>
  </dependencySets>
</assembly>
