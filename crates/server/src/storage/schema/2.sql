-- Rounds that follow one another form a series, known by the id of its first round.
ALTER TABLE draws ADD COLUMN series BLOB;
ALTER TABLE draws ADD COLUMN round INTEGER NOT NULL DEFAULT 1;
ALTER TABLE draws ADD COLUMN players TEXT NOT NULL DEFAULT 'everyone';
-- The shared place of the round before, which this round settles.
ALTER TABLE draws ADD COLUMN tied_place INTEGER;
ALTER TABLE draws ADD COLUMN by_invitation INTEGER NOT NULL DEFAULT FALSE;
UPDATE draws SET series = id;
CREATE UNIQUE INDEX rounds ON draws (series, round);

-- `player` is the same person's mark in every round of a series: an invitation's own, or else the
-- hash of the pass that a phone made up.
ALTER TABLE seats ADD COLUMN player BLOB;
CREATE UNIQUE INDEX seated_players ON seats (draw, player) WHERE player IS NOT NULL AND NOT removed;

CREATE TABLE invitations (
    series BLOB NOT NULL REFERENCES draws (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    code TEXT NOT NULL,
    player BLOB NOT NULL,
    PRIMARY KEY (series, number),
    UNIQUE (series, code),
    UNIQUE (series, player)
) STRICT, WITHOUT ROWID;

-- Those whom a round's `players` speaks of: the winners that it bars, or the tied that it admits.
CREATE TABLE listed_players (
    draw INTEGER NOT NULL REFERENCES draws ON DELETE CASCADE,
    player BLOB NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (draw, player)
) STRICT, WITHOUT ROWID;

-- What the host said of a seat. Taking a remark back adds a row, and removes none.
CREATE TABLE remarks (
    number INTEGER PRIMARY KEY,
    draw INTEGER NOT NULL REFERENCES draws ON DELETE CASCADE,
    commitment BLOB NOT NULL,
    kind TEXT NOT NULL,
    made_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX remarks_on_seats ON remarks (draw, commitment);
