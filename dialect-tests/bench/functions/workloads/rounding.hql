SELECT round(sum(round(millis / 7, 2))), sum(floor(millis)), sum(round(amount, 1)), sum(ceil(amount)) FROM visits;
