SELECT count(DISTINCT shard), sum(amount), sum(length(page)) FROM shards;
