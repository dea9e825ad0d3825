SELECT count(*), sum(amount), sum(length(page)) FROM small_orc;
