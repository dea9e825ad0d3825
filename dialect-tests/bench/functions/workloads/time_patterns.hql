SELECT sum(unix_timestamp(created)), sum(unix_timestamp(day, 'yyyy-MM-dd')), sum(length(date_format(seen, 'EEE, d MMM yyyy'))),
  sum(CAST(from_unixtime(event_id * 60, 'yyyyMMdd') AS BIGINT)), sum(hour(from_utc_timestamp(seen, 'America/New_York'))) FROM visits;
