SELECT sum(CAST(uid AS INT)), sum(CAST(price AS DECIMAL(12,2))), max(CAST(price AS DOUBLE)), max(CAST(price AS FLOAT)), max(CAST(created AS TIMESTAMP)),
  sum(length(CAST(event_id AS STRING))), sum(length(CAST(amount AS STRING))), sum(length(CAST(millis AS STRING))),
  sum(length(CAST(seen AS STRING))) FROM visits;
