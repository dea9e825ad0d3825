SELECT sum(amount * 1.19BD), sum(round(amount / 3, 2)), sum(amount * amount - amount), round(avg(amount), 2) FROM visits;
