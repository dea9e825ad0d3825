-- From the project's root: dialect-tests/tools/bench --suite dialect-tests/bench/formats
-- The same rows in every format that Spark SQL has too. A table named *_out is what a write_* workload fills.
CREATE EXTERNAL TABLE events (event_id BIGINT, user_id INT, day STRING, seen TIMESTAMP, country STRING, page STRING,
  amount DECIMAL(9,2), millis DOUBLE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION '${env:BENCH_DATA}/events';

CREATE TABLE in_parquet STORED AS PARQUET AS SELECT * FROM events;
CREATE TABLE in_orc STORED AS ORC AS SELECT * FROM in_parquet;
CREATE TABLE in_avro STORED AS AVRO AS SELECT * FROM in_parquet;
CREATE TABLE in_rcfile ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe' STORED AS RCFILE
AS SELECT * FROM in_parquet;
CREATE TABLE in_sequence STORED AS SEQUENCEFILE AS SELECT * FROM in_parquet;
CREATE TABLE in_csv (event_id STRING, user_id STRING, day STRING, country STRING, page STRING, amount STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
INSERT INTO in_csv SELECT event_id, user_id, day, country, page, amount FROM in_parquet;

SET hive.exec.compress.output=true;
SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
CREATE TABLE in_gzip STORED AS TEXTFILE AS SELECT * FROM in_parquet;
SET hive.exec.compress.output=false;

CREATE TABLE parquet_out LIKE in_parquet;
CREATE TABLE orc_out LIKE in_orc;
CREATE TABLE avro_out STORED AS AVRO AS SELECT * FROM in_parquet WHERE event_id < 0;
CREATE TABLE rcfile_out LIKE in_rcfile;
CREATE TABLE sequence_out LIKE in_sequence;
CREATE TABLE csv_out LIKE in_csv;
CREATE TABLE text_out LIKE in_gzip;

SET hive.exec.max.dynamic.partitions=10000;
SET hive.exec.max.dynamic.partitions.pernode=10000;
CREATE TABLE shards (event_id BIGINT, page STRING, amount DECIMAL(9,2)) PARTITIONED BY (shard INT) STORED AS PARQUET;
INSERT INTO shards PARTITION (shard) SELECT event_id, page, amount, user_id % 500 AS shard FROM in_parquet DISTRIBUTE BY shard;

-- A file for each bucket.
CREATE TABLE small_orc (user_id INT, page STRING, amount DECIMAL(9,2)) CLUSTERED BY (user_id) INTO 1000 BUCKETS STORED AS ORC;
INSERT INTO small_orc SELECT user_id, page, amount FROM in_parquet DISTRIBUTE BY user_id % 1000;
