-- The series that are janken rooms. Each keeps all its events in its first round's log, so that
-- the number of tables does not grow with its games.
CREATE TABLE rooms (
    series BLOB PRIMARY KEY,
    -- The Unix time of its last event, if it is public. A room that was opened with the key has none.
    idle_since INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX rooms_by_idleness ON rooms (idle_since);
