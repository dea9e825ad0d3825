-- A table for the families of functions, from the generated files under ${env:BENCH_DATA}.
CREATE EXTERNAL TABLE events (event_id BIGINT, user_id INT, day STRING, seen TIMESTAMP, country STRING, page STRING,
  amount DECIMAL(9,2), millis DOUBLE, tags ARRAY<STRING>, attributes MAP<STRING,STRING>, payload STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY '='
LOCATION '${env:BENCH_DATA}/events';
CREATE TABLE visits STORED AS ORC AS
SELECT event_id, user_id, day, seen, country, page, amount, millis, tags, attributes, payload,
  CAST(user_id AS STRING) uid, CAST(amount AS STRING) price, CAST(seen AS STRING) created,
  concat('https://shop.example', page, '?src=', attributes['source'], '&user=', user_id) url,
  concat('  Visitor ', user_id, ' of ', country, ' came by ', attributes['source'], ' ') note,
  concat('Käufer ', user_id, ' aus ', country, ', 访问 ', page) foreign_note,
  concat('<visit country="', country, '"><page>', page, '</page><millis>', millis, '</millis></visit>') xml
FROM events;
