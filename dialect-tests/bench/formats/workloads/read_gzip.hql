SELECT country, count(*), sum(amount), max(user_id), sum(length(page)), max(seen) FROM in_gzip GROUP BY country;
