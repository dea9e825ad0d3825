SELECT sum(ascii(md5(url))), sum(ascii(sha1(uid))), sum(ascii(sha2(uid, 256))), sum(crc32(url)) FROM visits;
