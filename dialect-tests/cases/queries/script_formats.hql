-- The bytes that a script reads and writes under a named SerDe, and under BinaryRecordReader.
SELECT TRANSFORM('a', 12) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' USING 'cat' AS x, y FROM (SELECT 1) one;
--= rows n=1
--|a	12
SELECT TRANSFORM('a', 12) USING 'cat' AS x, y ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' FROM (SELECT 1) one;
--= rows n=1
--|a	12
SELECT TRANSFORM('a,b', 12) USING 'cat' AS x, y
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES ('serialization.format'=',') FROM (SELECT 1) one;
--= rows n=1
--|a,b	12
SET hive.binary.record.max.length=4;
--= ok
SELECT hex(chunk) FROM (
  SELECT TRANSFORM('ab\rc', 12) USING 'cat' AS chunk STRING
  ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES ('serialization.last.column.takes.rest'='true')
  RECORDREADER 'org.apache.hadoop.hive.ql.exec.BinaryRecordReader'
  FROM (SELECT 1) one) chunks;
--= rows n=2
--|61620D63
--|0931320A
