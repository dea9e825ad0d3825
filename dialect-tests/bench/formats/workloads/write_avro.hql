INSERT OVERWRITE TABLE avro_out SELECT * FROM in_parquet;
SELECT count(*) FROM avro_out;
