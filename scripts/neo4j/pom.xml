<!-- Lists Neo4j's jars for local-server.ts, which sets neo4j.version. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>throughline</groupId>
  <artifactId>neo4j-jars</artifactId>
  <version>1</version>
  <build>
    <directory>${project.basedir}/../../.cache/maven</directory>
  </build>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>${neo4j.version}</version>
    </dependency>
  </dependencies>
</project>
