-- Properties and settings that hold for transactional tables too.
CREATE TABLE frozen (n INT) PARTITIONED BY (p INT) STORED AS ORC TBLPROPERTIES ('transactional'='true', 'immutable'='true');
--= ok
INSERT INTO frozen PARTITION (p=1) VALUES (1);
--= ok
INSERT INTO frozen PARTITION (p=1) VALUES (2);
--= fails INVALID_TARGET immutable
UPDATE frozen SET n = 5;
--= fails INVALID_TARGET immutable
INSERT OVERWRITE TABLE frozen PARTITION (p=1) VALUES (3);
--= ok
CREATE TABLE alike LIKE frozen;
--= ok
SET hive.error.on.empty.partition=true;
--= ok
INSERT INTO alike PARTITION (p) SELECT * FROM frozen WHERE n < 0;
--= fails STRICT_CHECK
SET hive.error.on.empty.partition=false;
--= ok
DELETE FROM alike;
--= ok
SET hive.create.as.acid=true;
--= ok
CREATE TABLE full_by_default STORED AS ORC AS SELECT * FROM frozen;
--= ok
UPDATE full_by_default SET n = n + 1;
--= ok
SELECT * FROM full_by_default;
--= rows n=1
--|4	1
CREATE EXTERNAL TABLE outside (n INT) STORED AS ORC;
--= ok
DELETE FROM outside;
--= fails INVALID_TARGET
SET hive.create.as.insert.only=true;
--= ok
CREATE TABLE as_text (n INT);
--= ok
ALTER TABLE as_text SET TBLPROPERTIES ('transactional'='false');
--= fails INVALID_DEFINITION
