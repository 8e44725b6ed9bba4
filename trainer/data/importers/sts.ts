import { UserError } from "../../../shared/errors.ts";
import { type Archive, parseScore, readLines, type Tables, tidy } from "./archive.ts";

const LAYOUT = /\/sts-(train|dev|test)\.csv$/;
const MAX_SCORE = 5;

/** The STS Benchmark. Each pair becomes a question, with the first sentence as its reference. */
export function importSts(archive: Archive): Tables {
  const tables: Tables = new Map();
  for (const path of archive.keys()) {
    const split = LAYOUT.exec(path)?.[1];
    if (!split) continue;
    const rows = readLines(archive, path).map((line, at) => {
      // Tab-separated despite the name. Quotes are plain text, and some lines go on to name their sources.
      const [score, first, second] = line.split("\t").slice(4);
      const place = `Line ${at + 1} of ${path}`;
      if (second === undefined)
        throw new UserError(`${place} has fewer than seven fields. Download the archive again.`);
      return {
        question_id: `${split}-${at + 1}`,
        question: "",
        reference: tidy(first),
        answer: tidy(second),
        score: parseScore(score, MAX_SCORE, place),
        max_score: MAX_SCORE,
      };
    });
    tables.set(`stsb/${split}.csv`, rows);
  }
  return tables;
}
