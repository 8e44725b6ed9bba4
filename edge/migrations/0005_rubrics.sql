-- Cloudflare splits this file into statements by simple rules: keep LF line ends, and no quotes in comments.

-- In JSON: what the grader found of each item of a rubric, and the ids of those that the teacher ticked.
ALTER TABLE answers ADD COLUMN items TEXT;
ALTER TABLE answers ADD COLUMN ticks TEXT;
-- Whether the mark is the sum of its ticks, and so follows their points.
ALTER TABLE answers ADD COLUMN rests_on_ticks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE answers ADD COLUMN comment TEXT;

DROP TRIGGER mark_changed;
CREATE TRIGGER mark_changed AFTER UPDATE OF mark, ticks ON answers
WHEN iif(NEW.student_only, NULL, NEW.mark) IS NOT iif(OLD.student_only, NULL, OLD.mark)
  OR iif(NEW.student_only, NULL, NEW.ticks) IS NOT iif(OLD.student_only, NULL, OLD.ticks)
BEGIN
  INSERT INTO mark_events VALUES (NEW.question_id, NEW.text_key);
END;

DROP TRIGGER result_changed;
CREATE TRIGGER result_changed AFTER UPDATE ON answers
WHEN NEW.status != OLD.status OR NEW.attempt != OLD.attempt
  OR coalesce(NEW.mark, NEW.score) IS NOT coalesce(OLD.mark, OLD.score)
  OR NEW.ticks IS NOT OLD.ticks OR NEW.comment IS NOT OLD.comment
BEGIN
  DELETE FROM changes WHERE answer_number = NEW.number;
  INSERT INTO changes (answer_number, made_at) VALUES (NEW.number, unixepoch() * 1000);
END;
