-- Calls that take a shorter way in a plan that runs: LIKE with inner wildcards, one part of a split, and a call that is repeated.
CREATE TABLE probe (id INT, s STRING, n INT, x DOUBLE, d DECIMAL(9,2)) STORED AS ORC;
--= ok
INSERT INTO probe VALUES (1,'a/b/c',1,1.005,1.00),(2,'',0,-0.004,-2.50),(3,NULL,NULL,NULL,NULL),(4,'é/😀/',2,2.5,0.05),(5,'a.*?\\z%_',-1,12345678.125,9999999.99),(6,'/a/(b)',7,0.285,0);
--= ok
SELECT id, s LIKE 'a_b%', s LIKE '%/%/%', s LIKE '_/_/', s LIKE '%.*?\\z%', s LIKE '%\\%\\_', s LIKE '%(_)', s LIKE '%%_', s LIKE 'a%b%' FROM probe;
--= rows n=6
--|1	true	true	false	false	false	false	true	true
--|2	false	false	false	false	false	false	false	false
--|3	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--|4	false	true	true	false	false	false	true	false
--|5	false	false	false	true	true	false	true	false
--|6	false	true	false	false	false	true	true	false
SELECT id, split(s, '/')[0], split(s, '/')[2], split(s, '/')[3], split(s, '/')[n], split(s, '[^a]+')[1] FROM probe WHERE id <> 5;
--= rows n=5
--|1	a	c	NULL	b	
--|2		NULL	NULL		NULL
--|3	NULL	NULL	NULL	NULL	NULL
--|4	é		NULL		
--|6		(b)	NULL	NULL	a
SELECT id, regexp_extract(s, '/(.)', 1), CASE WHEN regexp_extract(s, '/(.)', 1) = 'b' THEN 'first' WHEN regexp_extract(s, '/(.)', 1) = 'a' THEN 'second' ELSE regexp_extract(s, '(.)/', 1) END FROM probe WHERE regexp_extract(s, '/(.)', 1) <> '' OR id < 4;
--= rows n=5
--|1	b	first
--|2		
--|3	NULL	NULL
--|4	😀	é
--|6	a	second
SELECT id, str_to_map(s, '/', '\\(')['a'], size(str_to_map(s, '/', '\\(')), translate(s, 'a/a', '-'), upper(s), md5(s) FROM probe;
--= rows n=6
--|1	NULL	3	-bc	A/B/C	cff49f359f080f71548fcee824af6ad3
--|2	NULL	1			d41d8cd98f00b204e9800998ecf8427e
--|3	NULL	0	NULL	NULL	NULL
--|4	NULL	2	é😀	É/😀/	7812e8259f07ff96a701978c61442694
--|5	NULL	1	-.*?\z%_	A.*?\Z%_	108c7dbaaf63038279962a57ef65a9b7
--|6	NULL	2	-(b)	/A/(B)	9bc5fc81583f2471c2ed9d120287039a
SELECT id, round(x, 2), round(x), CAST(x AS STRING), d / 3, 1 / d, d / -7.5, CAST(d AS STRING) FROM probe;
--= rows n=6
--|1	1.01	1.0	1.005	0.333333	1.0000000000	-0.133333	1.00
--|2	0.0	0.0	-0.004	-0.833333	-0.4000000000	0.333333	-2.50
--|3	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--|4	2.5	3.0	2.5	0.016667	20.0000000000	-0.006667	0.05
--|5	1.234567813E7	1.2345678E7	1.2345678125E7	3333333.330000	0.0000001000	-1333333.332000	9999999.99
--|6	0.29	0.0	0.285	0.000000	NULL	0.000000	0.00
