-- Scores and marks are shares of full marks, from 0 to 1, so that they outlive a change of scale.
-- Times are milliseconds since 1970. Each number gives the order of arrival.
-- Cloudflare splits this file into statements by simple rules: keep LF line ends, and no quotes in comments.

CREATE TABLE questions (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  quiz TEXT,
  max_score REAL NOT NULL,
  -- The fields as the teacher sent them, in JSON, and a hash of those that decide grades.
  settings TEXT NOT NULL,
  task_hash TEXT NOT NULL,
  version INTEGER NOT NULL DEFAULT 1,
  -- Changes with every mark, which tells each isolate to load the examples again. It is random, not a count, so
  -- that a question that is deleted and made again cannot meet the cache of its namesake.
  marks_stamp TEXT NOT NULL DEFAULT (hex(randomblob(8))),
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX questions_by_quiz ON questions (quiz);

CREATE TABLE answers (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  question_id TEXT NOT NULL REFERENCES questions (id) ON DELETE CASCADE,
  student TEXT,
  attempt INTEGER NOT NULL,
  -- What makes a repeat harmless: the id of an imported row, or a hash of the student and the Idempotency-Key.
  row_id TEXT,
  retry_key TEXT,
  answer TEXT NOT NULL,
  text_key TEXT NOT NULL,
  received_at INTEGER NOT NULL,
  -- The grade and what it rests on. If grading failed, it has no score and no confidence, and needs review.
  score REAL,
  expected REAL,
  confidence REAL NOT NULL,
  needs_review INTEGER NOT NULL,
  flags TEXT NOT NULL,
  points TEXT,
  model TEXT,
  question_version INTEGER,
  marks_stamp TEXT,
  -- The mark of the teacher stands beside the grade, which comes back into force if the mark is removed.
  mark REAL,
  marked_at INTEGER,
  status TEXT GENERATED ALWAYS AS (iif(mark IS NOT NULL, 'final', iif(needs_review, 'pending', 'graded')))
) STRICT;
CREATE INDEX answers_by_arrival ON answers (question_id);
CREATE INDEX answers_by_confidence ON answers (question_id, confidence);
CREATE INDEX answers_by_status ON answers (question_id, status, confidence);
CREATE INDEX answers_by_student ON answers (student, question_id, attempt) WHERE student IS NOT NULL;
CREATE INDEX marked_answers_by_text ON answers (question_id, text_key) WHERE mark IS NOT NULL;
CREATE UNIQUE INDEX answers_by_row ON answers (question_id, row_id) WHERE row_id IS NOT NULL;
CREATE UNIQUE INDEX answers_by_retry ON answers (question_id, retry_key) WHERE retry_key IS NOT NULL;

-- One row for each distinct marked text, kept by the triggers below, and one for each example given in a question.
CREATE TABLE examples (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  question_id TEXT NOT NULL REFERENCES questions (id) ON DELETE CASCADE,
  -- Null for one given in the question.
  marked_at INTEGER,
  text_key TEXT NOT NULL,
  answer TEXT NOT NULL,
  mark REAL NOT NULL,
  -- Whether equal answers have been given different marks.
  disputed INTEGER NOT NULL DEFAULT 0,
  -- In base64, with the model and question version that it was made for.
  encoding TEXT,
  encoded_for TEXT
) STRICT;
CREATE INDEX examples_by_time ON examples (question_id, marked_at);
CREATE INDEX examples_by_text ON examples (question_id, text_key, marked_at);

-- SQLite has no procedures. Inserting into this view serves as one, for the three triggers after it.
CREATE VIEW mark_events (question_id, text_key) AS SELECT NULL, NULL WHERE 0;
CREATE TRIGGER renew_example INSTEAD OF INSERT ON mark_events
WHEN EXISTS (SELECT 1 FROM questions WHERE id = NEW.question_id)
BEGIN
  DELETE FROM examples WHERE question_id = NEW.question_id AND text_key = NEW.text_key AND marked_at IS NOT NULL;
  INSERT INTO examples (question_id, text_key, marked_at, answer, mark, disputed)
    SELECT question_id, text_key, max(marked_at), answer, mark, count(DISTINCT mark) > 1 FROM answers
    WHERE question_id = NEW.question_id AND text_key = NEW.text_key AND mark IS NOT NULL GROUP BY text_key;
  UPDATE questions SET marks_stamp = hex(randomblob(8)) WHERE id = NEW.question_id;
END;
CREATE TRIGGER mark_imported AFTER INSERT ON answers WHEN NEW.mark IS NOT NULL
BEGIN
  INSERT INTO mark_events VALUES (NEW.question_id, NEW.text_key);
END;
CREATE TRIGGER mark_changed AFTER UPDATE OF mark ON answers WHEN NEW.mark IS NOT OLD.mark
BEGIN
  INSERT INTO mark_events VALUES (NEW.question_id, NEW.text_key);
END;
CREATE TRIGGER mark_deleted AFTER DELETE ON answers WHEN OLD.mark IS NOT NULL
BEGIN
  INSERT INTO mark_events VALUES (OLD.question_id, OLD.text_key);
END;

-- The latest change to the result of each answer. A number is never used twice, so it serves as a cursor.
CREATE TABLE changes (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  answer_number INTEGER NOT NULL UNIQUE REFERENCES answers (number) ON DELETE CASCADE
) STRICT;
CREATE TRIGGER result_added AFTER INSERT ON answers
BEGIN
  INSERT INTO changes (answer_number) VALUES (NEW.number);
END;
CREATE TRIGGER result_changed AFTER UPDATE ON answers
WHEN NEW.status != OLD.status OR coalesce(NEW.mark, NEW.score) IS NOT coalesce(OLD.mark, OLD.score)
BEGIN
  DELETE FROM changes WHERE answer_number = NEW.number;
  INSERT INTO changes (answer_number) VALUES (NEW.number);
END;
CREATE TRIGGER results_moved AFTER UPDATE OF max_score, quiz ON questions
WHEN NEW.max_score != OLD.max_score OR NEW.quiz IS NOT OLD.quiz
BEGIN
  DELETE FROM changes WHERE answer_number IN (SELECT number FROM answers WHERE question_id = NEW.id);
  INSERT INTO changes (answer_number) SELECT number FROM answers WHERE question_id = NEW.id;
END;

-- The latest regrade of a question. It covers the answers up to last_number, and has passed reached_number.
CREATE TABLE regrades (
  question_id TEXT PRIMARY KEY REFERENCES questions (id) ON DELETE CASCADE,
  job TEXT NOT NULL UNIQUE,
  reached_number INTEGER NOT NULL DEFAULT 0,
  last_number INTEGER NOT NULL,
  total INTEGER NOT NULL,
  done INTEGER NOT NULL DEFAULT 0,
  failed INTEGER NOT NULL DEFAULT 0,
  updated_at INTEGER NOT NULL
) STRICT;
