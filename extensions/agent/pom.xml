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

  <artifactId>warptime-agent</artifactId>
  <name>Warptime agent</name>
  <description>Profiles a program with no edits, by rewriting its classes as they load.</description>

  <properties>
    <module.name>dev.warptime.agent</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.warptime</groupId>
      <artifactId>warptime-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.warptime</groupId>
      <artifactId>warptime-report</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.warptime</groupId>
      <artifactId>warptime-lwjgl</artifactId>
    </dependency>
    <dependency>
      <!-- Named, because the test libraries bring an older one. -->
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.10.1</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <version>9.10.1</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>warptime-agent</finalName>
    <resources>
      <resource>
        <directory>../../processor/src/main/resources</directory>
        <includes>
          <include>META-INF/LICENSE-ASM.txt</include>
          <include>META-INF/warptime/lazy-results.txt</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- Linking each concatenation would add to the program's start. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <!-- One jar with all of Warptime. JOCL and LWJGL are the program's own. -->
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <dependencyReducedPomLocation>${project.build.directory}/reduced-pom.xml</dependencyReducedPomLocation>
              <artifactSet>
                <includes>
                  <include>dev.warptime:*</include>
                  <include>org.ow2.asm:*</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>module-info.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>org.objectweb</pattern>
                  <shadedPattern>dev.warptime.agent.shaded</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
                    <Premain-Class>dev.warptime.agent.Agent</Premain-Class>
                    <Can-Retransform-Classes>true</Can-Retransform-Classes>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
