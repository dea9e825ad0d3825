<!-- The class path of Apache Spark 3.5 with its own Hive support. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>peers</groupId>
  <artifactId>spark-3.5</artifactId>
  <version>1</version>
  <properties>
    <spark.version>3.5.10</spark.version>
  </properties>
  <dependencies>
    <dependency><groupId>org.apache.spark</groupId><artifactId>spark-sql_2.12</artifactId><version>${spark.version}</version></dependency>
    <dependency><groupId>org.apache.spark</groupId><artifactId>spark-hive_2.12</artifactId><version>${spark.version}</version></dependency>
  </dependencies>
</project>
