SELECT count(*), max(first_day), min(last_page) FROM (SELECT user_id, min(day) first_day, max(page) last_page FROM visits GROUP BY user_id) u;
SELECT country, min(url), max(created) FROM visits GROUP BY country;
