CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- A result is not stored: it follows from the seats of a draw that is 'done'.
CREATE TABLE draws (
    number INTEGER PRIMARY KEY,
    id BLOB NOT NULL UNIQUE,
    code TEXT NOT NULL UNIQUE,
    host_token_hash BLOB NOT NULL,
    created_at INTEGER NOT NULL DEFAULT (unixepoch()),
    title TEXT NOT NULL,
    hands INTEGER NOT NULL,
    mode TEXT NOT NULL,
    opening_seconds INTEGER NOT NULL,
    prizes TEXT NOT NULL, -- JSON, as in a transcript
    phase TEXT NOT NULL DEFAULT 'open' CHECK (phase IN ('open', 'locked', 'done', 'void'))
) STRICT;

-- A removed seat keeps its row, so that its commitment can never return.
CREATE TABLE seats (
    draw INTEGER NOT NULL REFERENCES draws ON DELETE CASCADE,
    arrival INTEGER NOT NULL,
    name TEXT NOT NULL,
    commitment BLOB NOT NULL,
    removed INTEGER NOT NULL DEFAULT FALSE,
    hand INTEGER,
    salt BLOB,
    PRIMARY KEY (draw, arrival),
    UNIQUE (draw, commitment),
    CHECK ((hand IS NULL) = (salt IS NULL))
) STRICT, WITHOUT ROWID;

-- Tells in O(log n) whether an opening was the last one.
CREATE INDEX unopened_seats ON seats (draw) WHERE salt IS NULL AND NOT removed;
