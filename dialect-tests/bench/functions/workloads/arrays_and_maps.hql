SELECT sum(size(tags)), count(if(array_contains(tags, 't3'), 1, NULL)), sum(length(sort_array(tags)[0])),
  sum(length(concat_ws(',', tags))), sum(length(attributes['source'])), sum(size(map_keys(attributes))),
  sum(length(map(country, page, day, uid)[day])) FROM visits;
