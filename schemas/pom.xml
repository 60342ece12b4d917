<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.roundtrip</groupId>
    <artifactId>roundtrip</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>schemas</artifactId>
  <description>Avro schemas, topic names and the wire format</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <!-- Only WireFormat needs it. Whoever uses just the records, such as Order, does not. -->
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.avro</groupId>
        <artifactId>avro-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>idl</goal>
            </goals>
            <configuration>
              <stringType>String</stringType>
              <createSetters>false</createSetters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
