<?xml version="1.0" encoding="UTF-8"?>
<!-- The test builds have a repository of their own. They copy from the usual one what it has. -->
<settings>
  <profiles>
    <profile>
      <id>usual-repository</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <repositories>
        <repository>
          <id>usual</id>
          <url>@localRepositoryUrl@</url>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>usual</id>
          <url>@localRepositoryUrl@</url>
        </pluginRepository>
      </pluginRepositories>
    </profile>
  </profiles>
</settings>
