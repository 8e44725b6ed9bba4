-- Cloudflare splits this file into statements by simple rules: keep LF line ends, and no quotes in comments.

-- Only deletions needed this index, and every answer paid for it. They now look through the question instead, which
-- they must not do for each row of a question that is itself being deleted.
DROP INDEX answers_by_text;
DROP TRIGGER verdicts_deleted;
CREATE TRIGGER verdicts_deleted AFTER DELETE ON answers
WHEN EXISTS (SELECT 1 FROM questions WHERE id = OLD.question_id)
  AND EXISTS (SELECT 1 FROM verdicts WHERE question_id = OLD.question_id AND text_key = OLD.text_key)
  AND NOT EXISTS (SELECT 1 FROM answers WHERE question_id = OLD.question_id AND text_key = OLD.text_key)
BEGIN
  DELETE FROM verdicts WHERE question_id = OLD.question_id AND text_key = OLD.text_key;
END;
DROP TRIGGER copied_example_deleted;
CREATE TRIGGER copied_example_deleted AFTER DELETE ON examples
WHEN OLD.author IS NOT NULL AND EXISTS (SELECT 1 FROM questions WHERE id = OLD.question_id)
BEGIN
  DELETE FROM verdicts WHERE question_id = OLD.question_id AND text_key = OLD.text_key
    AND NOT EXISTS (SELECT 1 FROM answers WHERE question_id = OLD.question_id AND text_key = OLD.text_key);
  UPDATE questions SET marks_stamp = hex(randomblob(8)) WHERE id = OLD.question_id;
END;

-- By question first, so that a page of totals reads only its own students.
DROP INDEX answers_by_student;
CREATE INDEX answers_by_student ON answers (question_id, student, attempt) WHERE student IS NOT NULL;
-- Ids with a name beside an address, as the first release made them. Deleting a student must look through these, and
-- no other row pays for them.
CREATE INDEX answers_by_joined_id ON answers (question_id) WHERE instr(student, '@') AND instr(student, ' ');
CREATE INDEX links_by_joined_id ON links (quiz) WHERE instr(student, '@') AND instr(student, ' ');
CREATE INDEX seats_by_joined_id ON seats (quiz) WHERE instr(student, '@') AND instr(student, ' ');

-- Answers and changes now draw their numbers from one sequence. So an answer that has stored_at stands in the feed at
-- its own number, and needs no row of its own there until its result moves.
ALTER TABLE answers ADD COLUMN stored_at INTEGER;
-- An older worker takes this table for the whole feed, and would move a cursor past answers that a newer one stored.
-- Under another name its polls fail instead, and lose nothing.
ALTER TABLE changes RENAME TO later_changes;

-- The last number that was given out. last_change is written only when the changes turn to another question, or
-- when the row that holds the number is about to go.
ALTER TABLE last_change ADD COLUMN question_id TEXT;
CREATE VIEW last_event (number) AS
  SELECT max(l.number, coalesce((SELECT max(number) FROM answers), 0),
    coalesce((SELECT max(number) FROM later_changes WHERE question_id = l.question_id), 0)) FROM last_change l;
CREATE TRIGGER number_kept BEFORE DELETE ON answers
BEGIN
  UPDATE last_change SET number = (SELECT number FROM last_event) WHERE number < (SELECT number FROM last_event);
END;

-- A procedure, as mark_events is.
CREATE VIEW total_events (question_id, student) AS SELECT NULL, NULL WHERE 0;
CREATE TRIGGER note_total INSTEAD OF INSERT ON total_events
BEGIN
  UPDATE seats SET due = due + 1 WHERE student = NEW.student AND quiz = (
    SELECT quiz FROM questions WHERE id = NEW.question_id AND json_extract(settings, '$.reveal') != 'nothing');
END;
DROP TRIGGER note_change;
CREATE TRIGGER note_change INSTEAD OF INSERT ON result_events
BEGIN
  UPDATE last_change SET number = (SELECT number FROM last_event), question_id = NEW.question_id
    WHERE question_id IS NOT NEW.question_id;
  INSERT INTO later_changes
    VALUES (NEW.answer_number, NEW.question_id, (SELECT number + 1 FROM last_event), unixepoch() * 1000)
    ON CONFLICT DO UPDATE SET number = excluded.number, made_at = excluded.made_at;
  INSERT INTO total_events SELECT question_id, student FROM answers WHERE number = NEW.answer_number;
END;
-- The worker from before this migration, which serves until the new one is up, stores answers without stored_at.
DROP TRIGGER result_added;
CREATE TRIGGER result_added AFTER INSERT ON answers
BEGIN
  INSERT INTO result_events SELECT NEW.number, NEW.question_id WHERE NEW.stored_at IS NULL;
  INSERT INTO total_events VALUES (NEW.question_id, NEW.student);
END;
