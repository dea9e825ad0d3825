SELECT sum(place), sum(quarter), count(previous), round(sum(moving)) FROM (
  SELECT rank() OVER w place, ntile(4) OVER w quarter, lag(user_id) OVER w previous,
    avg(millis) OVER (PARTITION BY page ORDER BY event_id ROWS BETWEEN 6 PRECEDING AND CURRENT ROW) moving
  FROM visits WINDOW w AS (PARTITION BY page ORDER BY event_id)) v;
