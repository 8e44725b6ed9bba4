-- Cloudflare splits this file into statements by simple rules: keep LF line ends, and no quotes in comments.

-- No row can enter. A batch that must not go on tries to insert one, and is rolled back whole.
CREATE TABLE guards (broken INTEGER CONSTRAINT guard_holds CHECK (0)) STRICT;

ALTER TABLE questions ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;
-- How many rows were ever imported, so that deleting a student does not make an upload look unfinished.
ALTER TABLE questions ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
ALTER TABLE questions ADD COLUMN missing INTEGER
  GENERATED ALWAYS AS (max(0, coalesce(json_extract(settings, '$.expectedRows'), 0) - imported));
UPDATE questions SET imported = (SELECT count(*) FROM answers WHERE question_id = questions.id AND row_id IS NOT NULL);
-- A file with a row for each student gave an answer to everyone who was given the question.
UPDATE questions SET settings = json_set(settings, '$.pooled', json('true'))
WHERE id GLOB 'upload-*' AND EXISTS (SELECT 1 FROM answers WHERE question_id = questions.id AND row_id GLOB '*:*')
  AND imported < (SELECT count(DISTINCT substr(a.row_id, 1, instr(a.row_id, ':')))
    FROM questions q JOIN answers a ON a.question_id = q.id WHERE q.quiz = questions.quiz);

-- The revision follows the mark and its scale, and not the grade, or every regrade would be a conflict.
ALTER TABLE answers ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;
ALTER TABLE answers ADD COLUMN mark_id TEXT;
ALTER TABLE answers ADD COLUMN student_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE answers ADD COLUMN student_name TEXT;
-- Whether an import stated the attempt. Else it is counted for each question.
ALTER TABLE answers ADD COLUMN is_attempt_at_quiz INTEGER NOT NULL DEFAULT 0;

-- An example keeps a text and its encoding. All the marks for that text are read from the answers.
DROP TRIGGER renew_example;
DROP TRIGGER mark_changed;
DROP INDEX marked_answers_by_text;
ALTER TABLE examples DROP COLUMN disputed;
CREATE INDEX marked_answers_by_text ON answers (question_id, text_key, marked_at)
  WHERE mark IS NOT NULL AND student_only = 0;
CREATE TRIGGER renew_example INSTEAD OF INSERT ON mark_events
WHEN EXISTS (SELECT 1 FROM questions WHERE id = NEW.question_id)
BEGIN
  DELETE FROM examples WHERE question_id = NEW.question_id AND text_key = NEW.text_key AND marked_at IS NOT NULL;
  INSERT INTO examples (question_id, text_key, marked_at, answer, mark)
    SELECT question_id, text_key, marked_at, answer, mark FROM answers
    WHERE question_id = NEW.question_id AND text_key = NEW.text_key AND mark IS NOT NULL AND student_only = 0
    ORDER BY marked_at DESC, number DESC LIMIT 1;
  UPDATE questions SET marks_stamp = hex(randomblob(8)) WHERE id = NEW.question_id;
END;
CREATE TRIGGER mark_changed AFTER UPDATE OF mark ON answers
WHEN iif(NEW.student_only, NULL, NEW.mark) IS NOT iif(OLD.student_only, NULL, OLD.mark)
BEGIN
  INSERT INTO mark_events VALUES (NEW.question_id, NEW.text_key);
END;

-- A restored database gives out numbers a second time. The time of a change tells the two histories apart.
ALTER TABLE changes ADD COLUMN made_at INTEGER NOT NULL DEFAULT 0;
DROP TRIGGER result_added;
DROP TRIGGER result_changed;
DROP TRIGGER results_moved;
CREATE TRIGGER result_added AFTER INSERT ON answers
BEGIN
  INSERT INTO changes (answer_number, made_at) VALUES (NEW.number, unixepoch() * 1000);
END;
CREATE TRIGGER result_changed AFTER UPDATE ON answers
WHEN NEW.status != OLD.status OR NEW.attempt != OLD.attempt
  OR coalesce(NEW.mark, NEW.score) IS NOT coalesce(OLD.mark, OLD.score)
BEGIN
  DELETE FROM changes WHERE answer_number = NEW.number;
  INSERT INTO changes (answer_number, made_at) VALUES (NEW.number, unixepoch() * 1000);
END;
CREATE TRIGGER results_moved AFTER UPDATE OF max_score, quiz ON questions
WHEN NEW.max_score != OLD.max_score OR NEW.quiz IS NOT OLD.quiz
BEGIN
  UPDATE answers SET revision = revision + 1 WHERE question_id = NEW.id AND NEW.max_score != OLD.max_score;
  DELETE FROM changes WHERE answer_number IN (SELECT number FROM answers WHERE question_id = NEW.id);
  INSERT INTO changes (answer_number, made_at) SELECT number, unixepoch() * 1000 FROM answers WHERE question_id = NEW.id;
END;

-- When a spare message was last sent for a regrade that had stopped. updated_at is when it last moved.
ALTER TABLE regrades ADD COLUMN nudged_at INTEGER NOT NULL DEFAULT 0;
