"""The tables of a campaign, a statement each. See docs/formats.md."""

APPLICATION_ID = int.from_bytes(b"GTTN")
OLDEST_FORMAT, FORMAT_VERSION = 2, 3

FORMAT_2 = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    """CREATE TABLE campaign (
        name TEXT NOT NULL,
        system TEXT NOT NULL,
        head INTEGER NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        parent INTEGER REFERENCES steps,
        made REAL NOT NULL,
        abandoned INTEGER NOT NULL DEFAULT 0,
        landmark INTEGER NOT NULL DEFAULT 0,
        command BLOB NOT NULL,
        events BLOB NOT NULL
    )""",
    "CREATE TABLE states (step INTEGER PRIMARY KEY REFERENCES steps, state BLOB NOT NULL)",
    "CREATE TABLE pictures (key TEXT PRIMARY KEY, checksum INTEGER NOT NULL, data BLOB NOT NULL)",
    "CREATE TABLE notes"
    " (place INTEGER PRIMARY KEY, kind TEXT NOT NULL, deleted REAL NOT NULL, data BLOB NOT NULL)",
    "CREATE INDEX notes_by_kind ON notes (kind, deleted, place)",
    "CREATE TABLE checkpoints (note INTEGER PRIMARY KEY, state BLOB NOT NULL)",
    "CREATE TABLE beats (place INTEGER PRIMARY KEY, kind TEXT NOT NULL, data BLOB NOT NULL)",
    "CREATE INDEX beats_by_kind ON beats (kind, place)",
    "CREATE TABLE vitals (step INTEGER PRIMARY KEY, data BLOB NOT NULL)",
    # `words_of` has already split and folded the text, and this tokenizer leaves it so.
    "CREATE VIRTUAL TABLE words USING fts5"
    " (text, tokenize = ascii, detail = none, columnsize = 0, prefix = '1 2 3 4 5 6 7 8')",
)

# A new file is brought up to date in the same way as an old one.
TO_FORMAT_3 = (
    "ALTER TABLE campaign ADD COLUMN revision BLOB",
    "CREATE TABLE versions (id INTEGER PRIMARY KEY, replaced REAL NOT NULL, data BLOB NOT NULL)",
    "CREATE TABLE cards (key TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE edits"
    " (id INTEGER PRIMARY KEY, made REAL NOT NULL, status INTEGER NOT NULL, events BLOB NOT NULL)",
    """CREATE TABLE prepared (
        number INTEGER PRIMARY KEY,
        edit INTEGER NOT NULL REFERENCES edits,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        data BLOB
    )""",
    "PRAGMA user_version = 3",
)
