-- Cloudflare splits this file into statements by simple rules: keep LF line ends, and no quotes in comments.

-- The use of the remote judge on each day, by UTC.
CREATE TABLE judge_usage (
  day TEXT PRIMARY KEY,
  calls INTEGER NOT NULL DEFAULT 0,
  failures INTEGER NOT NULL DEFAULT 0,
  input_tokens INTEGER NOT NULL DEFAULT 0,
  output_tokens INTEGER NOT NULL DEFAULT 0,
  last_failure TEXT,
  paused_until INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The last judge that looked, and the reason that a remote one gave. An answer that awaits a judge needs review too.
ALTER TABLE answers ADD COLUMN judge TEXT NOT NULL DEFAULT 'off';
ALTER TABLE answers ADD COLUMN reason TEXT;
ALTER TABLE answers ADD COLUMN awaits_judge INTEGER NOT NULL DEFAULT 0;
CREATE INDEX answers_awaiting_judge ON answers (question_id) WHERE awaits_judge = 1 AND mark IS NULL;
CREATE INDEX answers_by_text ON answers (question_id, text_key);
-- For an answer that was drawn for the spot check, the score that the teacher was shown.
ALTER TABLE answers ADD COLUMN spot_checked REAL;

-- The key is a hash of the version of a judge and the texts that it read. A verdict lasts as long as its answer.
CREATE TABLE verdicts (
  question_id TEXT NOT NULL REFERENCES questions (id) ON DELETE CASCADE,
  key TEXT NOT NULL,
  text_key TEXT NOT NULL,
  verdict TEXT NOT NULL,
  PRIMARY KEY (question_id, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX verdicts_by_text ON verdicts (question_id, text_key);
CREATE TRIGGER verdicts_deleted AFTER DELETE ON answers
WHEN NOT EXISTS (SELECT 1 FROM answers WHERE question_id = OLD.question_id AND text_key = OLD.text_key)
BEGIN
  DELETE FROM verdicts WHERE question_id = OLD.question_id AND text_key = OLD.text_key;
END;
CREATE TRIGGER verdicts_rekeyed AFTER UPDATE OF text_key ON answers
BEGIN
  UPDATE verdicts SET text_key = NEW.text_key WHERE question_id = OLD.question_id AND text_key = OLD.text_key;
END;

-- A row for each quiz that the judges are going through. Questions without a quiz share the empty name.
CREATE TABLE judging (
  quiz TEXT PRIMARY KEY,
  -- Names the message for the next step. Any other is a repeat.
  job TEXT NOT NULL UNIQUE,
  is_busy INTEGER NOT NULL DEFAULT 0,
  moved_at INTEGER NOT NULL,
  sent_at INTEGER NOT NULL
) STRICT;
