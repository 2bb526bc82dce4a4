-- A draw in format 2 has a source, in JSON as in a transcript. Its `mode` and `opening_seconds`
-- mean nothing.
ALTER TABLE draws ADD COLUMN source TEXT;
ALTER TABLE draws ADD COLUMN closes_at INTEGER;
ALTER TABLE draws ADD COLUMN seating TEXT NOT NULL DEFAULT 'thrown';

-- Unix times, which draws from before this schema lack. In format 2 the phase becomes 'locked'
-- first, and `locked_at` and `beacon_round` follow once the listed seats are all in.
ALTER TABLE draws ADD COLUMN locked_at INTEGER;
ALTER TABLE draws ADD COLUMN ended_at INTEGER;
ALTER TABLE draws ADD COLUMN beacon_round INTEGER;
-- The dice as typed so far. Only `value` counts.
ALTER TABLE draws ADD COLUMN dice TEXT NOT NULL DEFAULT '';
ALTER TABLE draws ADD COLUMN dice_edits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE draws ADD COLUMN page_rolls INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE draws ADD COLUMN value TEXT;

-- In format 2, a seat without a hand is a listed one, and its `commitment` is random bytes.
ALTER TABLE seats ADD COLUMN tickets INTEGER NOT NULL DEFAULT 1;
ALTER TABLE invitations ADD COLUMN tickets INTEGER NOT NULL DEFAULT 1;
