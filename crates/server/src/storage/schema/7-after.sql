-- What is left to do once `import.rs` has read the tables of schema 6.
DROP TABLE ceremonies;
DROP TABLE deleted_rounds;
DROP TABLE looks;
DROP TABLE media;
DROP TABLE people;
DROP TABLE remarks;
DROP TABLE seats;
DROP TABLE spent_codes;
DROP TABLE teams;
DROP TABLE draws;
UPDATE settings SET value = json_remove(value, '$.wifi') WHERE name = 'network';
