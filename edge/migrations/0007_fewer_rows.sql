-- Cloudflare splits this file into statements by simple rules: keep LF line ends, and no quotes in comments.

-- D1 counts a write for each index too. The three ranges of answers_by_status serve the order by confidence, and the
-- attempts of a student serve to find their retries.
DROP INDEX answers_by_confidence;
DROP INDEX answers_by_retry;
CREATE UNIQUE INDEX answers_by_retry ON answers (question_id, retry_key) WHERE retry_key IS NOT NULL AND student IS NULL;

-- A regrade does not write a grade that stands. This says that up to checked_number, all stand under these marks.
ALTER TABLE regrades ADD COLUMN checked_stamp TEXT;
ALTER TABLE regrades ADD COLUMN checked_number INTEGER NOT NULL DEFAULT 0;
ALTER TABLE regrades ADD COLUMN tolerance REAL NOT NULL DEFAULT 0;

-- The changes, now by question, so that a poll reads only those of its own quiz.
DROP TRIGGER result_added;
DROP TRIGGER result_changed;
DROP TRIGGER results_moved;
CREATE TABLE last_change (number INTEGER NOT NULL) STRICT;
INSERT INTO last_change SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'changes'), 0);
CREATE TABLE changes_by_answer (
  answer_number INTEGER PRIMARY KEY REFERENCES answers (number) ON DELETE CASCADE,
  question_id TEXT NOT NULL,
  number INTEGER NOT NULL,
  made_at INTEGER NOT NULL
) STRICT;
INSERT INTO changes_by_answer SELECT a.number, a.question_id, c.number, c.made_at
  FROM changes c JOIN answers a ON a.number = c.answer_number;
DROP TABLE changes;
ALTER TABLE changes_by_answer RENAME TO changes;
CREATE INDEX changes_by_question ON changes (question_id, number);

-- A procedure, as mark_events is.
CREATE VIEW result_events (answer_number, question_id) AS SELECT NULL, NULL WHERE 0;
CREATE TRIGGER note_change INSTEAD OF INSERT ON result_events
BEGIN
  UPDATE last_change SET number = number + 1;
  INSERT INTO changes SELECT NEW.answer_number, NEW.question_id, number, unixepoch() * 1000 FROM last_change WHERE true
    ON CONFLICT DO UPDATE SET number = excluded.number, made_at = excluded.made_at;
  UPDATE seats SET due = due + 1 WHERE (quiz, student) = (
    SELECT q.quiz, a.student FROM answers a JOIN questions q ON q.id = a.question_id
    WHERE a.number = NEW.answer_number AND json_extract(q.settings, '$.reveal') != 'nothing');
END;
CREATE TRIGGER result_added AFTER INSERT ON answers
BEGIN
  INSERT INTO result_events VALUES (NEW.number, NEW.question_id);
END;
CREATE TRIGGER result_changed AFTER UPDATE ON answers
WHEN NEW.status != OLD.status OR NEW.attempt != OLD.attempt
  OR coalesce(NEW.mark, NEW.score) IS NOT coalesce(OLD.mark, OLD.score)
  OR NEW.ticks IS NOT OLD.ticks OR NEW.comment IS NOT OLD.comment
BEGIN
  INSERT INTO result_events VALUES (NEW.number, NEW.question_id);
END;
CREATE TRIGGER results_moved AFTER UPDATE OF max_score, quiz ON questions
WHEN NEW.max_score != OLD.max_score OR NEW.quiz IS NOT OLD.quiz
BEGIN
  UPDATE answers SET revision = revision + 1 WHERE question_id = NEW.id AND NEW.max_score != OLD.max_score;
  INSERT INTO result_events SELECT number, question_id FROM answers WHERE question_id = NEW.id ORDER BY number;
END;
