<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.overrelax</groupId>
    <artifactId>overrelax</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>overrelax-solver-standalone</artifactId>
  <description>A solver's link to the coordinator.</description>

  <dependencies>
    <dependency>
      <groupId>org.overrelax</groupId>
      <artifactId>overrelax-proto</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.overrelax</groupId>
      <artifactId>overrelax-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
