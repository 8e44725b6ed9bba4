-- Cloudflare splits this file into statements by simple rules: keep LF line ends, and no quotes in comments.

-- Outside the default course, a stored id or quiz is the name of the course, the character 31, and then the id.
ALTER TABLE questions ADD COLUMN course TEXT
  GENERATED ALWAYS AS (iif(instr(id, char(31)), substr(id, 1, instr(id, char(31)) - 1), 'default'));
CREATE INDEX questions_by_course ON questions (course);

-- A row for each distinct marked text that a copied question has from its original. The author is a hash of the student.
ALTER TABLE examples ADD COLUMN author TEXT;
ALTER TABLE examples ADD COLUMN ticks TEXT;
ALTER TABLE examples ADD COLUMN rests_on_ticks INTEGER NOT NULL DEFAULT 0;
CREATE INDEX examples_by_author ON examples (author) WHERE author IS NOT NULL;
CREATE TRIGGER copied_example_deleted AFTER DELETE ON examples WHEN OLD.author IS NOT NULL
BEGIN
  DELETE FROM verdicts WHERE question_id = OLD.question_id AND text_key = OLD.text_key
    AND NOT EXISTS (SELECT 1 FROM answers WHERE question_id = OLD.question_id AND text_key = OLD.text_key);
  UPDATE questions SET marks_stamp = hex(randomblob(8)) WHERE id = OLD.question_id;
END;

-- The name on the key that last gave, moved or removed the mark.
ALTER TABLE answers ADD COLUMN marked_by TEXT;
-- One row for each change of the score that counts, or of whose mark it is. Where that is no mark, is_mark is 0 and the model gave it.
CREATE TABLE history (
  answer_number INTEGER NOT NULL REFERENCES answers (number) ON DELETE CASCADE,
  step INTEGER NOT NULL,
  made_at INTEGER NOT NULL,
  max_score REAL NOT NULL,
  share REAL,
  is_mark INTEGER NOT NULL,
  made_by TEXT,
  model TEXT,
  PRIMARY KEY (answer_number, step)
) STRICT, WITHOUT ROWID;
-- The first state is written only with the second, since most answers never have one.
CREATE TRIGGER history_kept AFTER UPDATE OF mark, score ON answers
WHEN NEW.mark IS NOT OLD.mark OR NEW.marked_at IS NOT OLD.marked_at OR (NEW.mark IS NULL AND NEW.score IS NOT OLD.score)
BEGIN
  INSERT INTO history SELECT OLD.number, 1, coalesce(OLD.marked_at, OLD.received_at), max_score,
      coalesce(OLD.mark, OLD.score), OLD.mark IS NOT NULL, iif(OLD.mark IS NULL, NULL, OLD.marked_by), OLD.model
    FROM questions WHERE id = OLD.question_id AND NOT EXISTS (SELECT 1 FROM history WHERE answer_number = OLD.number);
  INSERT INTO history SELECT NEW.number, (SELECT max(step) + 1 FROM history WHERE answer_number = NEW.number),
      round(unixepoch('subsec') * 1000), max_score, coalesce(NEW.mark, NEW.score), NEW.mark IS NOT NULL,
      iif(coalesce(NEW.mark, OLD.mark) IS NULL, NULL, NEW.marked_by), NEW.model
    FROM questions WHERE id = NEW.question_id
      AND (NEW.mark IS NULL OR NEW.mark IS NOT OLD.mark OR NEW.marked_by IS NOT OLD.marked_by);
END;

-- The link of a whole class has the empty student.
CREATE TABLE links (
  secret TEXT PRIMARY KEY,
  quiz TEXT NOT NULL,
  student TEXT NOT NULL,
  student_name TEXT,
  UNIQUE (quiz, student)
) STRICT;

-- An LTI platform. The job names the one message that may send its scores.
CREATE TABLE platforms (
  id TEXT PRIMARY KEY,
  course TEXT NOT NULL,
  issuer TEXT NOT NULL,
  client_id TEXT NOT NULL,
  deployment_id TEXT NOT NULL,
  settings TEXT NOT NULL,
  job TEXT,
  sent_at INTEGER NOT NULL DEFAULT 0,
  UNIQUE (issuer, client_id, deployment_id)
) STRICT;
-- The courses on a platform from which a teacher has launched.
CREATE TABLE platform_contexts (
  platform_id TEXT NOT NULL REFERENCES platforms (id) ON DELETE CASCADE,
  id TEXT NOT NULL,
  title TEXT NOT NULL,
  is_allowed INTEGER NOT NULL,
  PRIMARY KEY (platform_id, id)
) STRICT;
-- Each course signs with a key of its own, so that none can speak to a platform as another.
CREATE TABLE signing_keys (course TEXT PRIMARY KEY, private_jwk TEXT NOT NULL) STRICT;
-- Launches that have begun. Each row serves once.
CREATE TABLE logins (
  state TEXT PRIMARY KEY,
  nonce TEXT NOT NULL,
  proof TEXT NOT NULL,
  issuer TEXT NOT NULL,
  client_id TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX logins_by_expiry ON logins (expires_at);

-- A key from a launch has a platform, and expires.
CREATE TABLE keys (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  hash TEXT NOT NULL UNIQUE,
  course TEXT NOT NULL,
  role TEXT NOT NULL,
  name TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  platform_id TEXT REFERENCES platforms (id) ON DELETE CASCADE,
  expires_at INTEGER
) STRICT;
CREATE INDEX keys_by_expiry ON keys (expires_at);

-- Where the total of a student goes. due counts the changes since it was last looked at.
CREATE TABLE seats (
  number INTEGER PRIMARY KEY,
  platform_id TEXT NOT NULL REFERENCES platforms (id) ON DELETE CASCADE,
  quiz TEXT NOT NULL,
  student TEXT NOT NULL,
  student_name TEXT,
  user_id TEXT NOT NULL,
  line_item TEXT NOT NULL,
  due INTEGER NOT NULL DEFAULT 1,
  not_before INTEGER NOT NULL DEFAULT 0,
  tries INTEGER NOT NULL DEFAULT 0,
  failure TEXT,
  -- In JSON, the score and its maximum as the platform last acknowledged them.
  sent TEXT,
  UNIQUE (quiz, student, line_item)
) STRICT;
CREATE INDEX seats_due ON seats (platform_id, not_before) WHERE due > 0;
CREATE TRIGGER question_added AFTER INSERT ON questions
BEGIN
  UPDATE seats SET due = due + 1 WHERE quiz = NEW.quiz;
END;
CREATE TRIGGER question_edited AFTER UPDATE OF settings ON questions WHEN NEW.settings != OLD.settings
BEGIN
  UPDATE seats SET due = due + 1 WHERE quiz IN (NEW.quiz, OLD.quiz);
END;
-- A later quiz of the same name is another quiz.
CREATE TRIGGER question_deleted AFTER DELETE ON questions
BEGIN
  UPDATE seats SET due = due + 1 WHERE quiz = OLD.quiz;
  DELETE FROM seats WHERE quiz = OLD.quiz AND NOT EXISTS (SELECT 1 FROM questions WHERE quiz = OLD.quiz);
  DELETE FROM links WHERE quiz = OLD.quiz AND NOT EXISTS (SELECT 1 FROM questions WHERE quiz = OLD.quiz);
END;
CREATE TRIGGER quiz_emptied AFTER UPDATE OF quiz ON questions
WHEN NOT EXISTS (SELECT 1 FROM questions WHERE quiz = OLD.quiz)
BEGIN
  DELETE FROM seats WHERE quiz = OLD.quiz;
  DELETE FROM links WHERE quiz = OLD.quiz;
END;
