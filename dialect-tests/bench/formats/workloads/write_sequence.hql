INSERT OVERWRITE TABLE sequence_out SELECT * FROM in_parquet;
SELECT count(*) FROM sequence_out;
