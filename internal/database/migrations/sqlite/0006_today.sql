-- +goose Up

-- How many in a server ended a day's game in so many innings. It names nobody.
CREATE TABLE turnouts (
    server_id INTEGER NOT NULL,
    day       INTEGER NOT NULL,
    innings   INTEGER NOT NULL, -- 0 if the secret was not found
    players   INTEGER NOT NULL,
    PRIMARY KEY (server_id, day, innings)
) STRICT, WITHOUT ROWID;

INSERT INTO turnouts
    SELECT server_id, day, innings, count(*) FROM results WHERE game = 'daily' AND server_id <> 0 GROUP BY server_id, day, innings;

-- 1 for a daily game that its player has shared.
ALTER TABLE results ADD COLUMN shared INTEGER;
UPDATE results SET shared = 1 WHERE game = 'daily' AND match_id IN (SELECT id FROM matches WHERE game = 'daily' AND state LIKE '%"shared":true%');
CREATE INDEX results_shared ON results (server_id, day, innings) WHERE shared = 1;

-- The last day on which someone took on posting the recap.
ALTER TABLE servers ADD COLUMN recap_day INTEGER NOT NULL DEFAULT 0;
