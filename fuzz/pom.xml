<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logledger</groupId>
    <artifactId>logledger</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>logledger-fuzz</artifactId>
  <description>Jazzer targets for the formats, the config compilers and the batch encoder. Tests only.</description>

  <properties>
    <!-- Jazzer instruments the classes itself. -->
    <jacoco.skip>true</jacoco.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-ledger</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-pipeline</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
