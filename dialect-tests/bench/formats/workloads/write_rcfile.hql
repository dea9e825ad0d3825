INSERT OVERWRITE TABLE rcfile_out SELECT * FROM in_parquet;
SELECT count(*) FROM rcfile_out;
