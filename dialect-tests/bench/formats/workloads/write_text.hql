INSERT OVERWRITE TABLE text_out SELECT * FROM in_parquet;
SELECT count(*) FROM text_out;
