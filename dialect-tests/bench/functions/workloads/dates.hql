SELECT sum(year(day) + month(day) + weekofyear(day) + hour(created)), sum(datediff('2024-04-15', day)),
  sum(length(CAST(date_add(day, 7) AS STRING))), sum(length(CAST(last_day(day) AS STRING))),
  sum(length(CAST(trunc(day, 'MM') AS STRING))), round(sum(months_between(day, '2023-01-15'))) FROM visits;
