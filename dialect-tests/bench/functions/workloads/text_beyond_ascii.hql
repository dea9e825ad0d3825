SELECT sum(length(upper(foreign_note))), sum(length(substr(foreign_note, 3, 20))), sum(instr(foreign_note, '访问')),
  sum(length(split(foreign_note, ',')[1])), sum(length(regexp_extract(foreign_note, '访问 /([a-z]+)', 1))) FROM visits;
