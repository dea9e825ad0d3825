-- Hive's own classes stand in for a user's, since every engine has them.
CREATE TEMPORARY FUNCTION old_style AS 'org.apache.hadoop.hive.ql.udf.UDFReverse';
CREATE TEMPORARY FUNCTION generic AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFInstr';
SELECT sum(length(old_style(page))), sum(generic(url, 'src')) FROM visits;
DROP TEMPORARY FUNCTION old_style;
DROP TEMPORARY FUNCTION generic;
