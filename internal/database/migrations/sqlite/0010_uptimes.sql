-- +goose Up
-- The spans of time in which some instance was serving players. The gaps between them are outages.
CREATE TABLE uptimes (
    began INTEGER PRIMARY KEY,
    ended INTEGER NOT NULL
) STRICT;

-- Earlier releases noted no such time. The last move is the latest that they are known to have run.
INSERT INTO uptimes SELECT max(touched_at), max(touched_at) FROM matches HAVING count(*) > 0;
