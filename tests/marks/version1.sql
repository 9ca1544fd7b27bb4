-- A store as format version 1 wrote it. Every later version must open it. Never edit this file.
PRAGMA application_id = 1382433907;
PRAGMA user_version = 1;
CREATE TABLE item (
    paper TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
    value TEXT NOT NULL, changed INTEGER NOT NULL, decided INTEGER NOT NULL,
    review TEXT NOT NULL, verdict TEXT NOT NULL, confidence TEXT NOT NULL,
    created INTEGER NOT NULL, majors INTEGER NOT NULL, minors INTEGER NOT NULL,
    PRIMARY KEY (paper, kind, name)) WITHOUT ROWID;
INSERT INTO item VALUES
    ('', 'query', 'todo', 'mark:none', 1790000000000000, 0, '', '', '', 0, 0, 0),
    ('2412.05710', 'comment', 'c1', 'disputed', 1790000000000000, 0, '', '', '', 0, 0, 0),
    ('2412.05710', 'mark', '', 'keep', 1790000000000000, 1790000000000000,
     'review-1', 'REJECT', 'HIGH', 1786479950000000, 4, 2),
    ('2412.05710', 'note', '', 'it''s τ' || char(10, 9) || 'again', 1790000000000000, 0,
     '', '', '', 0, 0, 0),
    ('2412.05710', 'read', '', 'yes', 1790000000000000, 0, '', '', '', 0, 0, 0),
    ('2412.05710', 'reply', 'c1', 'See Table 2.', 1790000000000000, 0, '', '', '', 0, 0, 0),
    ('2412.05710', 'tag', 'ask', 'yes', 1790000000000000, 0, '', '', '', 0, 0, 0),
    ('2412.05710', 'tag', 'gone', '', 1790000000000000, 0, '', '', '', 0, 0, 0),
    ('2412.05710', 'tag', 'group', 'yes', 1790000000000000, 0, '', '', '', 0, 0, 0);
