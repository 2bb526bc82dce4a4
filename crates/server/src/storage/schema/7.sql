-- Each round's events are in a table of their own, which `logs.rs` describes. The tables here are
-- only for finding them, and hold no name or title. `import.rs` fills them from those of schema 6.

-- The name of an index of schema 2 is needed again.
DROP INDEX rounds;

-- A deleted round keeps its row while its series lasts, so that its link and its code lead on.
CREATE TABLE rounds (
    number INTEGER PRIMARY KEY,
    id BLOB NOT NULL UNIQUE,
    series BLOB NOT NULL,
    code TEXT NOT NULL UNIQUE,
    is_deleted INTEGER NOT NULL DEFAULT FALSE,
    -- These two are set on first rounds: the hash of the idempotency key that created the series,
    -- and whether the series moves on by itself.
    request BLOB UNIQUE,
    is_waiting INTEGER NOT NULL DEFAULT FALSE
) STRICT;
CREATE INDEX rounds_of_series ON rounds (series);
INSERT INTO rounds (id, series, code) SELECT id, series, code FROM draws ORDER BY number;
INSERT INTO rounds (id, series, code, is_deleted) SELECT id, series, code, TRUE FROM deleted_rounds;

-- The files in `media/` that each series uses. Several can share one.
CREATE TABLE files (
    series BLOB NOT NULL,
    id TEXT NOT NULL,
    PRIMARY KEY (series, id)
) STRICT, WITHOUT ROWID;

-- The time and the fingerprint, in JSON, of each series that was lately deleted after a lock.
CREATE TABLE traces (
    deleted_at INTEGER NOT NULL,
    trace TEXT NOT NULL
) STRICT;
