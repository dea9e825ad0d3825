SELECT sum(length(initcap(note))), sum(length(translate(page, '/0', '_'))), sum(levenshtein(page, '/shop/1234')),
  count(DISTINCT soundex(attributes['source'])) FROM visits;
