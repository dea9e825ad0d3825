SELECT sum(length(format_number(millis, 2))), sum(length(printf('%s-%06d', country, user_id))) FROM visits;
