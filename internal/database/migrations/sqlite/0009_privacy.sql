-- +goose Up
-- The deletions that have been asked for, so that a restore can make them again.
CREATE TABLE deletions (
    digest INTEGER PRIMARY KEY, -- of the user's ID and the server's
    times  INTEGER NOT NULL     -- a backup that knows of fewer is older than the last one
) STRICT;

-- A row for each deletion whose bytes may still be in the file's free space.
CREATE TABLE leftovers (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    in_log INTEGER NOT NULL -- 1 while they may be in the write-ahead log too
) STRICT;

-- Earlier releases left theirs behind.
INSERT INTO leftovers (in_log) SELECT 1 WHERE EXISTS (SELECT 1 FROM health_checks);
