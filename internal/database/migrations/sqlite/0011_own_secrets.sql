-- +goose Up
-- Each player is dealt a daily secret of their own, which their match holds.
DROP TABLE daily_secrets;
