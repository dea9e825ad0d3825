INSERT OVERWRITE TABLE parquet_out SELECT * FROM in_parquet;
SELECT count(*) FROM parquet_out;
