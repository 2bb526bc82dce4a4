-- People belong to a series, and are numbered from 1 with no gaps. One is known by their `code` if
-- they have one, and else by the pass that their phone made up, if it did.
CREATE TABLE people (
    series BLOB NOT NULL REFERENCES draws (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- As the host gave it. Without one, they type a name for each seat.
    name TEXT,
    -- As the list first had it, so that the list still finds them after a correction.
    listed_as TEXT,
    code TEXT,
    pass_hash BLOB,
    tickets INTEGER NOT NULL DEFAULT 1,
    columns TEXT NOT NULL DEFAULT '{}', -- JSON: the host's own columns, by their headings
    removed INTEGER NOT NULL DEFAULT FALSE,
    edits INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (series, number)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX codes ON people (series, code) WHERE code IS NOT NULL;
CREATE UNIQUE INDEX passes ON people (series, pass_hash) WHERE pass_hash IS NOT NULL;

-- Where anyone may join, a code that was replaced would otherwise pass for a newcomer's secret.
CREATE TABLE spent_codes (
    series BLOB NOT NULL REFERENCES draws (id) ON DELETE CASCADE,
    code TEXT NOT NULL,
    PRIMARY KEY (series, code)
) STRICT, WITHOUT ROWID;

-- Each old mark of a player becomes a person. A seat without one gets a short one for the purpose.
UPDATE seats SET player = randomblob(16) WHERE player IS NULL;
INSERT INTO people (series, number, name, listed_as, code, pass_hash, tickets)
SELECT series, number + 1, name, name, code, player, tickets FROM invitations;
INSERT INTO people (series, number, pass_hash)
SELECT series, row_number() OVER (PARTITION BY series ORDER BY min(round << 32 | arrival)), player
FROM seats JOIN draws ON draws.number = seats.draw WHERE NOT by_invitation GROUP BY series, player;

ALTER TABLE seats ADD COLUMN person INTEGER NOT NULL DEFAULT 0;
-- Removed by the round's own rule, because its holder won an earlier round after joining.
ALTER TABLE seats ADD COLUMN barred INTEGER NOT NULL DEFAULT FALSE;
UPDATE seats SET person = (
    SELECT people.number FROM draws JOIN people USING (series)
    WHERE draws.number = seats.draw AND pass_hash = seats.player
);
UPDATE people SET pass_hash = NULL WHERE code IS NOT NULL OR length(pass_hash) = 16;
DROP INDEX seated_players;
ALTER TABLE seats DROP COLUMN player;
CREATE UNIQUE INDEX seated_people ON seats (draw, person) WHERE NOT removed;
DROP TABLE invitations;
DROP TABLE listed_players;

ALTER TABLE draws ADD COLUMN absence TEXT NOT NULL DEFAULT 'move_up';
-- The round whose `tied_place` this one replays.
ALTER TABLE draws ADD COLUMN parent BLOB;
UPDATE draws SET parent = (
    SELECT id FROM draws AS earlier
    WHERE earlier.series = draws.series AND earlier.round < draws.round AND earlier.phase = 'done'
    ORDER BY earlier.round DESC LIMIT 1
) WHERE tied_place IS NOT NULL;
-- JSON: the `column` and the `value` that a player must have.
ALTER TABLE draws ADD COLUMN only TEXT;
-- Who had no seat at the lock, though the round was for them.
ALTER TABLE draws ADD COLUMN not_joined INTEGER;
ALTER TABLE draws ADD COLUMN removed_people INTEGER;

-- What the host said of a person. A hidden name has no `draw`, since it holds in every round. An
-- absence belongs to a round, and never to its tie-break. Taking a remark back adds a row.
CREATE TABLE remarks_on_people (
    number INTEGER PRIMARY KEY,
    series BLOB NOT NULL REFERENCES draws (id) ON DELETE CASCADE,
    person INTEGER NOT NULL,
    draw BLOB REFERENCES draws (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    made_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
INSERT INTO remarks_on_people
SELECT remarks.number, series, person, (
    SELECT id FROM draws AS earlier
    WHERE kind IN ('absent', 'present') AND earlier.series = draws.series
        AND earlier.round <= draws.round AND earlier.tied_place IS NULL
    ORDER BY earlier.round DESC LIMIT 1
), kind, made_at
FROM remarks JOIN seats USING (draw, commitment) JOIN draws ON draws.number = remarks.draw;
DROP TABLE remarks;
ALTER TABLE remarks_on_people RENAME TO remarks;
CREATE INDEX remarks_of_people ON remarks (series, person);
CREATE INDEX remarks_of_draws ON remarks (draw);

CREATE TABLE teams (
    draw INTEGER PRIMARY KEY REFERENCES draws ON DELETE CASCADE,
    deal TEXT NOT NULL -- JSON: what the host asked for, and each team's seats
) STRICT;

-- Its links and its code lead on to its series. If it had been locked, the record goes on saying so.
CREATE TABLE deleted_rounds (
    id BLOB PRIMARY KEY,
    series BLOB NOT NULL REFERENCES draws (id) ON DELETE CASCADE,
    code TEXT NOT NULL UNIQUE,
    round INTEGER NOT NULL,
    locked_at INTEGER,
    roster BLOB,
    deleted_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX deleted_from_series ON deleted_rounds (series);
