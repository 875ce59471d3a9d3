<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.example</groupId>
    <artifactId>shop</artifactId>
    <version>1.0</version>
  </parent>
  <artifactId>web</artifactId>
  <dependencies>
    <dependency>
      <groupId>org.example</groupId>
      <artifactId>trailmark</artifactId>
      <version>${trailmark.version}</version>
    </dependency>
  </dependencies>
</project>
