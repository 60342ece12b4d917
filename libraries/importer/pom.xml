<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.roundtrip</groupId>
    <artifactId>roundtrip</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>importer</artifactId>
  <description>Takes in a shop's files of orders, stock and products</description>

  <dependencies>
    <dependency>
      <groupId>dev.roundtrip</groupId>
      <artifactId>api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.roundtrip</groupId>
      <artifactId>schemas</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.roundtrip</groupId>
      <artifactId>tables</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
    </dependency>
  </dependencies>
</project>
