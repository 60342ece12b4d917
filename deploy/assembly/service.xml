<?xml version="1.0" encoding="UTF-8"?>
<!-- One service with the libraries that it needs, in target/service. Its image holds this folder. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>service</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>../deploy/bin/start</source>
      <outputDirectory>bin</outputDirectory>
      <filtered>true</filtered>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../deploy/bin/ready</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../deploy/bin/server.options</source>
      <outputDirectory>bin</outputDirectory>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
    </dependencySet>
  </dependencySets>
</assembly>
