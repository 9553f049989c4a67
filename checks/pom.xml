<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logledger</groupId>
    <artifactId>logledger</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>logledger-checks</artifactId>
  <description>The rules that span modules, and the coverage report of all their tests.</description>

  <dependencies>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-parse</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-bloblang</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-pipeline</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-ledger</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-report</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-command</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.logledger</groupId>
      <artifactId>logledger-spark</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.jacoco</groupId>
        <artifactId>jacoco-maven-plugin</artifactId>
        <version>0.8.16</version>
        <executions>
          <execution>
            <id>coverage</id>
            <phase>verify</phase>
            <goals>
              <goal>report-aggregate</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
