SELECT count(if(url RLIKE 'src=(ad|mail)&', 1, NULL)), count(if(note LIKE '%of _E came%', 1, NULL)),
  sum(length(regexp_extract(url, 'user=(\\d+)', 1))), sum(length(regexp_replace(note, '\\s+', ' '))),
  sum(size(split(url, '[/?&]'))), sum(length(split(page, '/')[2])) FROM visits;
