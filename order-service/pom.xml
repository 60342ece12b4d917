<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.roundtrip</groupId>
    <artifactId>roundtrip</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>order-service</artifactId>
  <description>Takes orders and commands, and keeps each order's view</description>

  <dependencies>
    <dependency>
      <groupId>dev.roundtrip</groupId>
      <artifactId>runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams-test-utils</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
