-- UPDATE, DELETE and MERGE.
CREATE TABLE t (id INT, note STRING DEFAULT 'none', n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
--= ok
CREATE TABLE s (id INT, n INT);
--= ok
INSERT INTO t VALUES (1, 'a', 1), (2, 'b', 2), (3, 'c', NULL), (4, 'd', 4), (5, 'e', 5), (NULL, 'f', 6);
--= ok
INSERT INTO s VALUES (1, 10), (2, 0), (3, 30), (7, 70), (8, -1), (NULL, 90);
--= ok
UPDATE t SET id = id + 2, n = id, note = DEFAULT WHERE id = 4;
--= ok
DELETE FROM t WHERE id NOT IN (SELECT id FROM s WHERE id > 0) AND note = 'e';
--= ok
SELECT * FROM t;
--= rows n=5
--|1	a	1
--|2	b	2
--|3	c	NULL
--|NULL	f	6
--|6	none	4
MERGE INTO t USING s ON t.id = s.id
WHEN MATCHED AND t.n > s.n THEN DELETE
WHEN MATCHED THEN UPDATE SET n = t.n + s.n
WHEN NOT MATCHED AND s.n > 0 THEN INSERT (id, n) VALUES (s.id, s.n);
--= ok
SELECT * FROM t;
--= rows n=6
--|3	c	NULL
--|NULL	f	6
--|6	none	4
--|1	a	11
--|7	none	70
--|NULL	none	90
MERGE INTO t AS x USING (SELECT id, max(n) AS n FROM s GROUP BY id) y ON x.id <=> y.id AND x.note <> 'f'
WHEN MATCHED AND x.n < y.n + 1 THEN UPDATE SET note = concat(x.note, y.n), n = y.n / 4
WHEN MATCHED AND y.n < 50 THEN DELETE
WHEN NOT MATCHED THEN INSERT VALUES (y.id, y.n, NULL);
--= ok
SELECT * FROM t;
--= rows n=7
--|3	c	NULL
--|NULL	f	6
--|6	none	4
--|7	none70	17
--|NULL	none90	22
--|2	0	NULL
--|8	-1	NULL
MERGE INTO t USING (SELECT 7 AS id FROM s) y ON t.id = y.id
WHEN MATCHED AND t.n < 0 THEN DELETE
WHEN NOT MATCHED THEN INSERT VALUES (y.id, '', 0);
--= fails EXECUTION_FAILED Cardinality Violation
MERGE INTO t USING (SELECT 7 + id % 2 * 2 AS id FROM s WHERE id > 0) y ON t.id = y.id
WHEN NOT MATCHED THEN INSERT VALUES (y.id, 'again', 0);
--= ok
SELECT * FROM t;
--= rows n=10
--|3	c	NULL
--|NULL	f	6
--|6	none	4
--|7	none70	17
--|NULL	none90	22
--|2	0	NULL
--|8	-1	NULL
--|9	again	0
--|9	again	0
--|9	again	0
