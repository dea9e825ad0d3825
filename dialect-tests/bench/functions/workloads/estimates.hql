SELECT country, round(percentile_approx(millis + user_id / 1e6, 0.5), -3) > 0 FROM visits GROUP BY country;
