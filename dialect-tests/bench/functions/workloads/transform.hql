SELECT country, sum(user_id) FROM (SELECT TRANSFORM (country, user_id, page) USING 'cut -f1,2' AS (country STRING, user_id INT) FROM visits) t GROUP BY country;
