import { decodeHTMLStrict } from "entities";
import { UserError } from "../../../shared/errors.ts";
import { type Archive, parseScore, type Row, readLines, type Tables, tidy } from "./archive.ts";

const INDEX = "/docs/files";
const MAX_SCORE = 5;

/** Mohler, Bunescu and Mihalcea's ShortAnswerGrading_v2.0. */
export function importMohler(archive: Archive): Tables {
  const root = [...archive.keys()].find((path) => path.endsWith(INDEX))?.slice(0, -INDEX.length);
  if (root === undefined) return new Map();
  const lines = (path: string) => readLines(archive, root + path);
  const textOf = (file: string, id: string) => {
    const found = lines(file)
      .map(splitLine)
      .find((line) => line.id === id);
    if (!found) throw new UserError(`${root}${file} has no line for question ${id}. Download the archive again.`);
    return found.text;
  };

  // The authors leave out of all their work the questions that the index marks with #.
  const ids = lines(INDEX)
    .map(tidy)
    .filter((id) => !id.startsWith("#"));
  const rows = ids.flatMap((id): Row[] => {
    const answers = lines(`/raw/${id}`).map(splitLine);
    const scores = lines(`/scores/${id}/ave`);
    if (scores.length !== answers.length) {
      throw new UserError(
        `${root} has ${answers.length} answers to question ${id} but ${scores.length} scores. Download the archive again.`,
      );
    }
    const question = { question_id: id, question: textOf("/raw/questions", id), reference: textOf("/raw/answers", id) };
    return answers.map(({ text }, at) => ({
      ...question,
      answer: text,
      score: parseScore(scores[at], MAX_SCORE, `${root}/scores/${id}/ave`),
      max_score: MAX_SCORE,
      group: id.split(".")[0],
    }));
  });
  return new Map([["mohler.csv", rows]]);
}

/** A line is a question's id and a text. Only `<br>` is markup: other angle brackets are C++. */
function splitLine(line: string): { id: string; text: string } {
  const [id] = line.split(/\s/, 1);
  return { id, text: tidy(decodeHTMLStrict(line.slice(id.length).replace(/<br\s*\/?>/gi, " "))) };
}
