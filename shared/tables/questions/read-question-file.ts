import { UserError } from "../../errors.ts";
import { withoutCodeFence } from "../formats/code-fence.ts";
import { decodeText } from "../formats/decode-text.ts";
import { checkBytes } from "../formats/limits.ts";
import { isZip, readSheets } from "../formats/read-sheets.ts";
import type { TableFile } from "../formats/sheet.ts";
import { inFile } from "../messages.ts";
import { readGift } from "./gift.ts";
import { readMoodleXml } from "./moodle-xml.ts";
import { type FileQuestion, QuestionFile } from "./question-file.ts";
import { readQuestionRows } from "./question-rows.ts";

const TABLE_NAME = /\.(csv|tsv|jsonl?|ndjson)$/i;

/** A table, GIFT or Moodle XML. */
export function readQuestionFile(file: TableFile, encoding?: string): QuestionFile {
  return inFile(file.name, () => {
    const [format, questions] = readQuestions(file, encoding);
    if (questions?.length) return new QuestionFile(file.name, format, questions);
    throw new UserError(
      "it holds no questions. Give GIFT, Moodle XML, or a table with the columns question and reference.",
    );
  });
}

function readQuestions(file: TableFile, encoding?: string): [QuestionFile["format"], FileQuestion[] | undefined] {
  checkBytes(file.bytes.length);
  if (!isZip(file.bytes) && !TABLE_NAME.test(file.name)) {
    const text = decodeQuestions(file.bytes, encoding);
    if (text.trimStart().startsWith("<")) return ["moodle-xml", readMoodleXml(text)];
    // Moodle exports GIFT as .txt, and so does Excel a table, with tabs in its header.
    const isGift = /\.gift/i.test(file.name) || (text.includes("{") && !/^[^\r\n{]*\w\t\w/.test(text));
    if (isGift) return ["gift", readGift(text)];
  }
  const tables = readSheets(file, encoding).map((sheet) => ({ sheet, questions: readQuestionRows(sheet) }));
  // One workbook may hold both the answers and the questions.
  const named = tables.find(({ sheet, questions }) => questions && /question|key/i.test(sheet.sheet ?? ""));
  return ["table", (named ?? tables.find(({ questions }) => questions))?.questions];
}

/** XML may declare its encoding. A declared UTF-8 or UTF-16 is left to the bytes, since editors resave without changing it. */
function decodeQuestions(bytes: Uint8Array, encoding?: string): string {
  const head = String.fromCharCode(...bytes.subarray(0, 100));
  const declared = /^<\?xml[^>]+encoding=["'](?!utf-8|utf-16)([\w-]+)/i.exec(head)?.[1];
  const { text } = decodeText(bytes, declared ?? encoding);
  // A fence further down belongs to a question about code.
  return /^\s*(```|~~~)/.test(text) ? withoutCodeFence(text) : text;
}
