-- How many players the host expects, or 0, and whether joining is paused.
ALTER TABLE draws ADD COLUMN expected INTEGER NOT NULL DEFAULT 0;
ALTER TABLE draws ADD COLUMN paused INTEGER NOT NULL DEFAULT FALSE;

-- Unix time, or 0 for a listed seat and for one from before this schema.
ALTER TABLE seats ADD COLUMN joined_at INTEGER NOT NULL DEFAULT 0;
-- Removed together with all that joined at about the same time.
ALTER TABLE seats ADD COLUMN in_burst INTEGER NOT NULL DEFAULT FALSE;
