SELECT country, round(var_samp(millis)), round(corr(millis, user_id), 4), round(covar_pop(millis, user_id)),
  percentile(user_id, 0.9) FROM visits GROUP BY country;
