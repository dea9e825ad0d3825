SELECT country, count(*), max(CAST(user_id AS INT)), sum(length(page)) FROM in_csv GROUP BY country;
