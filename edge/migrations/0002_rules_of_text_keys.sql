-- Text keys follow the rules of the grader. These tell how far those of a question have been brought up to date:
-- the version of the rules, and the number below which its answers are still to do.
ALTER TABLE questions ADD COLUMN key_rules INTEGER NOT NULL DEFAULT 1;
ALTER TABLE questions ADD COLUMN rekey_below INTEGER NOT NULL DEFAULT 0;
