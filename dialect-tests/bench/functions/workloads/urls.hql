SELECT parse_url(url, 'HOST'), parse_url(url, 'QUERY', 'src'), sum(length(parse_url(url, 'PATH'))),
  sum(length(str_to_map(parse_url(url, 'QUERY'), '&', '=')['user']))
FROM visits GROUP BY parse_url(url, 'HOST'), parse_url(url, 'QUERY', 'src');
