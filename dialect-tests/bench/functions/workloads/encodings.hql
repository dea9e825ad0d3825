SELECT sum(length(base64(CAST(page AS BINARY)))), sum(length(unbase64(substr(created, 1, 4)))), sum(length(hex(page))),
  sum(length(conv(uid, 10, 16))), sum(length(decode(encode(page, 'UTF-8'), 'UTF-8'))) FROM visits;
