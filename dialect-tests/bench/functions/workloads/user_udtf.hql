CREATE TEMPORARY FUNCTION spread AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode';
SELECT tag, count(*) FROM visits LATERAL VIEW spread(tags) t AS tag GROUP BY tag;
DROP TEMPORARY FUNCTION spread;
