INSERT OVERWRITE TABLE orc_out SELECT * FROM in_parquet;
SELECT count(*) FROM orc_out;
