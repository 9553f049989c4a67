<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logledger</groupId>
    <artifactId>logledger</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>logledger-question</artifactId>
  <description>The options that choose rows, which the commands and the explorer share.</description>

  <dependencies>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-report</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-command</artifactId>
    </dependency>
  </dependencies>
</project>
