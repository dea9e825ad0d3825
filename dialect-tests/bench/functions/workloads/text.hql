SELECT sum(length(upper(trim(note)))), sum(length(lower(country))), sum(length(lpad(uid, 9, '0'))), sum(instr(note, 'came')),
  sum(length(concat_ws('-', country, substr(day, 6, 2), page))), sum(length(replace(url, 'shop', 'store'))),
  sum(length(substring_index(url, '?', 1))), sum(locate('by', note, 3)), sum(length(reverse(page))) FROM visits;
