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
