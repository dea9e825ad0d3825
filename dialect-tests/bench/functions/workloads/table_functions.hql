SELECT tag, sum(place), count(*) FROM visits LATERAL VIEW posexplode(tags) t AS place, tag GROUP BY tag;
SELECT part, count(*) FROM visits LATERAL VIEW explode(split(page, '/')) p AS part WHERE length(part) = 4 AND part > 'a' GROUP BY part;
SELECT name, sum(length(content)) FROM visits LATERAL VIEW stack(2, 'page', page, 'day', day) s AS name, content GROUP BY name;
