INSERT OVERWRITE TABLE csv_out SELECT event_id, user_id, day, country, page, amount FROM in_parquet;
SELECT count(*) FROM csv_out;
