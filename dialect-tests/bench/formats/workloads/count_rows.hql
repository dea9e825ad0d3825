SELECT count(*) FROM in_parquet;
SELECT count(*) FROM in_orc;
SELECT count(*) FROM in_avro;
SELECT count(*) FROM in_rcfile;
SELECT count(*) FROM in_sequence;
SELECT count(*) FROM in_csv;
