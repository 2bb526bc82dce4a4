ALTER TABLE draws ADD COLUMN reveal TEXT NOT NULL DEFAULT 'at_once';
ALTER TABLE draws ADD COLUMN rehearsal INTEGER NOT NULL DEFAULT FALSE;

-- A round has a row from its ceremony's first step on.
CREATE TABLE ceremonies (
    draw INTEGER PRIMARY KEY REFERENCES draws ON DELETE CASCADE,
    state TEXT NOT NULL -- JSON: its beats so far, and the host's choices
) STRICT;
INSERT INTO ceremonies
SELECT number, '{"beats": [{"kind": "result", "named": []}], "has_ended": true}'
FROM draws WHERE phase = 'done';

CREATE TABLE looks (
    series BLOB PRIMARY KEY REFERENCES draws (id) ON DELETE CASCADE,
    theme TEXT NOT NULL DEFAULT 'dark',
    muted INTEGER NOT NULL DEFAULT FALSE,
    edits INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE media (
    series BLOB NOT NULL REFERENCES draws (id) ON DELETE CASCADE,
    purpose TEXT NOT NULL, -- 'logo', 'background', 'music', or 'prize:' and its label
    id TEXT NOT NULL,
    content_type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (series, purpose)
) STRICT;
