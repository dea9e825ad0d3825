-- Measuring and searching strings, with patterns that are constants and patterns that come from a column.
CREATE TABLE probe (id INT, s STRING, p STRING, n INT);
--= ok
INSERT INTO probe VALUES (1,'banana','an',2),(2,'','',1),(3,NULL,'a',NULL),(4,'é😀an',NULL,-1),(5,'a\\b%','a\\b\\%',0),(6,'a,b,,c','',4),(7,'ab','(x)?b',1);
--= ok
SELECT id, length(s), char_length(s), octet_length(s), length(CAST(s AS BINARY)), ascii(s), ascii(n), levenshtein(s, p) FROM probe;
--= rows n=7
--|1	6	6	6	6	98	50	4
--|2	0	0	0	0	0	49	0
--|3	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--|4	4	4	8	8	-61	45	NULL
--|5	4	4	4	4	97	48	1
--|6	6	6	6	6	97	52	6
--|7	2	2	2	2	97	49	4
SELECT id, instr(s, p), instr(s, 'an'), instr(s, 'a', n), instr(s, 'a', -1, 2), instr(s, 'a', 1, 3), locate(p, s), locate('a', s, n), position(p, s, n) FROM probe;
--= rows n=7
--|1	2	2	2	4	6	2	2	2
--|2	0	0	0	0	0	1	0	1
--|3	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--|4	NULL	4	4	0	0	NULL	0	NULL
--|5	0	0	0	0	0	0	0	0
--|6	1	0	0	0	0	1	0	1
--|7	0	0	1	0	0	0	1	0
SELECT id, find_in_set(p, s), find_in_set('c', s), find_in_set('a,b', s), field(s, 'x', 'banana', p), field(n, '2', 2L, 2), field(NULL, NULL) FROM probe;
--= rows n=7
--|1	0	0	0	2	3	0
--|2	1	0	0	3	0	0
--|3	NULL	NULL	NULL	0	0	0
--|4	NULL	0	0	0	0	0
--|5	0	0	0	0	0	0
--|6	3	4	0	0	0	0
--|7	0	0	0	0	0	0
SELECT id, s LIKE p, s LIKE 'b%a', s LIKE '__an', s LIKE 'a\\b%', s LIKE '%\\%', s LIKE '', s NOT LIKE '%an%', n LIKE '2' FROM probe;
--= rows n=7
--|1	false	true	false	false	false	false	false	true
--|2	true	false	false	false	false	true	true	false
--|3	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--|4	NULL	false	true	false	false	false	false	false
--|5	true	false	false	true	true	false	true	false
--|6	false	false	false	false	false	false	true	false
--|7	false	false	false	false	false	false	true	false
SELECT id, s LIKE ANY ('b%', '%c'), s LIKE ALL ('b%', '%a'), s LIKE ANY ('%', p), s NOT LIKE ALL ('%a%', '%b%') FROM probe;
--= rows n=7
--|1	true	true	true	false
--|2	false	false	true	true
--|3	NULL	NULL	NULL	NULL
--|4	false	false	NULL	true
--|5	false	false	true	false
--|6	true	false	true	false
--|7	false	false	true	false
SELECT id, s RLIKE p, s REGEXP '^b.n', s RLIKE '', regexp_extract(s, '(a)(n)', 2), regexp_extract(s, '(x)?b'), regexp_extract(s, p, 0), regexp_extract(s, '(z)|a', 1) FROM probe WHERE id <> 4;
--= rows n=6
--|1	true	true	false	n	NULL	an	NULL
--|2	false	false	false				
--|3	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--|5	false	false	false		NULL		NULL
--|6	false	false	false		NULL		NULL
--|7	true	false	false		NULL	b	NULL
SELECT id, regexp_replace(s, '(a)', '<$1>'), regexp_replace(s, '^$', 'none'), regexp_replace(n, '\\d', '#'), size(split(s, p)), concat_ws('/', split(s, p)), size(split(s, '')), size(split(s, ',')) FROM probe WHERE id <> 4;
--= rows n=6
--|1	b<a>n<a>n<a>	banana	#	3	b//a	7	1
--|2		none	#	1		1	1
--|3	NULL	NULL	NULL	-1		-1	-1
--|5	<a>\b%	a\b%	#	1	a\b%	5	1
--|6	<a>,b,,c	a,b,,c	#	7	a/,/b/,/,/c/	7	4
--|7	<a>b	ab	#	2	a/	3	1
SELECT regexp_extract(s, 'a', 1) FROM probe;
--= fails WRONG_ARGUMENTS has no group 1
SELECT split(s, '(') FROM probe;
--= fails WRONG_ARGUMENTS
SELECT n RLIKE '1' FROM probe;
--= fails WRONG_ARGUMENTS
SELECT length(n) FROM probe;
--= fails WRONG_ARGUMENTS
