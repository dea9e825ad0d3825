SELECT count(*), sum(size(countries)), sum(size(users)) FROM (
  SELECT page, collect_set(country) countries, collect_list(user_id) users FROM visits GROUP BY page) p;
