-- Recess restores no PostgreSQL database and does not own its files, so the twin's two tables are not needed.

-- +goose Up
-- Some providers grant every new table to a role that their public web API uses.
-- With row security and no policy, only a table's owner can read or write its rows. A new table needs this too.
ALTER TABLE matches ENABLE ROW LEVEL SECURITY;
ALTER TABLE participants ENABLE ROW LEVEL SECURITY;
ALTER TABLE interactions ENABLE ROW LEVEL SECURITY;
ALTER TABLE pings ENABLE ROW LEVEL SECURITY;
ALTER TABLE posts ENABLE ROW LEVEL SECURITY;
ALTER TABLE results ENABLE ROW LEVEL SECURITY;
ALTER TABLE records ENABLE ROW LEVEL SECURITY;
ALTER TABLE standings ENABLE ROW LEVEL SECURITY;
ALTER TABLE seasons ENABLE ROW LEVEL SECURITY;
ALTER TABLE daily_secrets ENABLE ROW LEVEL SECURITY;
ALTER TABLE turnouts ENABLE ROW LEVEL SECURITY;
ALTER TABLE muted ENABLE ROW LEVEL SECURITY;
ALTER TABLE servers ENABLE ROW LEVEL SECURITY;
ALTER TABLE blocks ENABLE ROW LEVEL SECURITY;
ALTER TABLE erasures ENABLE ROW LEVEL SECURITY;
ALTER TABLE health_checks ENABLE ROW LEVEL SECURITY;
ALTER TABLE goose_db_version ENABLE ROW LEVEL SECURITY;
