SELECT round(sum(sqrt(millis))), round(sum(ln(millis + 1))), round(sum(pow(millis, 0.3))), round(sum(exp(-millis / 1000))),
  round(sum(sin(millis) + cos(millis))), sum(pmod(user_id, 7)), sum(abs(user_id - 1000)), sum(greatest(user_id, event_id)) FROM visits;
