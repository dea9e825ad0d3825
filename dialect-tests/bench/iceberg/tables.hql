-- From dialect-tests: tools/bench --suite bench/iceberg bench/iceberg/skep bench/iceberg/spark-sql
-- Both engines write delete files, so that a MERGE does the same work in each.
CREATE TABLE thousands STORED AS PARQUET AS SELECT n FROM (SELECT posexplode(split(space(5999), ' ')) AS (n, blank)) s DISTRIBUTE BY n;
CREATE TABLE events STORED AS PARQUET AS
SELECT id, id % 30 AS day_no, concat('/page/', id * 7 % 5000) AS page, CAST(id * 13 % 100000 AS INT) AS cents
FROM (SELECT CAST(n AS BIGINT) * 1000 + m AS id FROM thousands LATERAL VIEW posexplode(split(space(999), ' ')) e AS m, blank) s;

CREATE TABLE orders (id BIGINT, page STRING, cents INT) ${env:BENCH_ICEBERG};
INSERT INTO orders SELECT id, page, cents, day_no FROM events;

CREATE TABLE thinned (id BIGINT, page STRING, cents INT) ${env:BENCH_ICEBERG}
TBLPROPERTIES ('write.delete.mode' = 'merge-on-read');
INSERT INTO thinned SELECT id, page, cents, day_no FROM events;
DELETE FROM thinned WHERE cents % 10 = 3;

CREATE TABLE merged (id BIGINT, page STRING, cents INT) ${env:BENCH_ICEBERG}
TBLPROPERTIES ('write.merge.mode' = 'merge-on-read');
INSERT INTO merged SELECT id, page, cents, day_no FROM events;
CREATE TABLE news STORED AS PARQUET AS SELECT id + 600000 AS id, page, cents, day_no FROM events WHERE id % 11 = 0;
