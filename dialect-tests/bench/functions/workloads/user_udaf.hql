CREATE TEMPORARY FUNCTION total AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum';
SELECT sum(t), max(t) FROM (SELECT page, total(user_id) t FROM visits GROUP BY page) p;
DROP TEMPORARY FUNCTION total;
