CREATE TABLE spread (event_id BIGINT, page STRING, amount DECIMAL(9,2)) PARTITIONED BY (shard INT) STORED AS ORC;
INSERT INTO spread PARTITION (shard) SELECT event_id, page, amount, user_id % 300 FROM in_parquet WHERE country = 'DE';
SELECT count(*), sum(amount) FROM spread WHERE shard < 10;
DROP TABLE spread;
