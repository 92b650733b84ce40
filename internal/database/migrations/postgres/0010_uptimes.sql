-- +goose Up
CREATE TABLE uptimes (
    began BIGINT PRIMARY KEY,
    ended BIGINT NOT NULL
);
ALTER TABLE uptimes ENABLE ROW LEVEL SECURITY;

INSERT INTO uptimes SELECT max(touched_at), max(touched_at) FROM matches HAVING count(*) > 0;
