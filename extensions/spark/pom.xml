<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.warptime</groupId>
    <artifactId>warptime-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>warptime-spark</artifactId>
  <name>Warptime for Spark</name>
  <description>Brings each Spark executor's profile to the driver, for one report.</description>

  <properties>
    <module.name>dev.warptime.spark</module.name>
  </properties>

  <dependencies>
    <dependency>
      <!-- Only so that it is built first. -->
      <groupId>dev.warptime</groupId>
      <artifactId>warptime-agent</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.warptime</groupId>
      <artifactId>warptime-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.warptime</groupId>
      <artifactId>warptime-report</artifactId>
    </dependency>
    <dependency>
      <!-- Under "mvn test" the report's Jackson is not yet renamed, and needs newer ones than Spark's. -->
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-annotations</artifactId>
      <version>2.23</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>--add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED</argLine>
          <environmentVariables>
            <!-- Spark's launcher wants an installation. The executors get their jars from the test. -->
            <WARPTIME_THRESHOLD>100</WARPTIME_THRESHOLD>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
