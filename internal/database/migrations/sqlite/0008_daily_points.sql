-- +goose Up

-- The daily number has standings too, for the games that were shared. There, wins holds
-- the points (games.PointsFor), and beaten and innings are 0. Nobody has a row of 0 points.
INSERT INTO standings (user_id, server_id, season, game, beaten, wins, innings)
    SELECT user_id, server_id, season, game, 0, sum(12 - innings), 0 FROM results
    WHERE shared = 1 AND innings > 0 AND server_id <> 0 GROUP BY user_id, server_id, season, game;

-- A typed guess now finds its duel through participants.
DROP INDEX matches_duels;
