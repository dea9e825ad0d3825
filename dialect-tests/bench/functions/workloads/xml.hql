SELECT xpath_string(xml, '/visit/@country'), sum(xpath_int(xml, '/visit/millis')), sum(size(xpath(xml, '//page/text()')))
FROM visits WHERE event_id % 50 = 0 GROUP BY xpath_string(xml, '/visit/@country');
