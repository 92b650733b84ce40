-- The twin of ../sqlite/0006_today.sql, which explains the columns.

-- +goose Up

CREATE TABLE turnouts (
    server_id BIGINT NOT NULL,
    day       BIGINT NOT NULL,
    innings   BIGINT NOT NULL,
    players   BIGINT NOT NULL,
    PRIMARY KEY (server_id, day, innings)
);

INSERT INTO turnouts
    SELECT server_id, day, innings, count(*) FROM results WHERE game = 'daily' AND server_id <> 0 GROUP BY server_id, day, innings;

ALTER TABLE results ADD COLUMN shared BIGINT;
UPDATE results SET shared = 1 WHERE game = 'daily' AND match_id IN (SELECT id FROM matches WHERE game = 'daily' AND state LIKE '%"shared":true%');
CREATE INDEX results_shared ON results (server_id, day, innings) WHERE shared = 1;

ALTER TABLE servers ADD COLUMN recap_day BIGINT NOT NULL DEFAULT 0;
