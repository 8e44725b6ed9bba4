import type { AnswerTable, Pairing } from "../shared/tables/answer-table.ts";
import { headerKey } from "../shared/tables/column-names.ts";
import { listed, quoted, shortened } from "../shared/tables/messages.ts";

/** Why some questions have no model answer and what to type, where the cause is a slip and not their type. */
export function cureForReferences(table: AnswerTable): string | undefined {
  const { reading, withoutReference, rows, header } = table;
  if (reading.pairing) return cureForPairing(table, reading.pairing);
  if (reading.layout !== "answer-table" || !withoutReference.length) return undefined;
  const column = reading.columns.find(({ name }) => name.startsWith("reference"));
  const [{ id, answers }] = withoutReference;
  return column
    ? `row ${rows[answers[0].row].number}, column ${quoted(column.header)}: question ${quoted(id)} has no model answer. Write one there, or give --questions FILE.`
    : `no column of model answers was found among ${listed(header.map(quoted), 12)}. Head it "reference", name it with --column reference=HEADER, or give --questions FILE.`;
}

function cureForPairing({ reading, header }: AnswerTable, { file, entries, questions }: Pairing): string | undefined {
  const open = questions.filter(({ isOpen }) => isOpen);
  if (!open.length) return undefined;
  const hasReferences = reading.columns.some(({ name }) => name.startsWith("reference"));
  const namesQuestions = reading.columns.some(({ name }) => name.startsWith("question"));
  if (reading.layout === "answer-table" && !namesQuestions && !hasReferences) {
    const likely = header.find((cell) => /^(id|no|number|#|q|item)$/.test(headerKey(cell)));
    const flag = `--column "question_id=${shortened(likely ?? "HEADER")}"`;
    return `no column says which question of ${file} each answer is to. Name it with ${flag}. If all are to one question, name that with --pair 1=NAME.`;
  }
  const used = new Set(questions.map(({ entry }) => entry));
  const free = entries.flatMap((title, place) => (used.has(place) ? [] : `#${place + 1} ${quoted(title)}`));
  const lacksText = open.some(({ question }) => !question);
  return [
    `no text or id tells which question of ${file} is ${listed(open.map(({ id }) => quoted(id)))}.`,
    reading.layout === "moodle" && lacksText
      ? "Export the responses with the question text, or pair each"
      : "Pair each",
    `with --pair "${shortened(open[0].id)}=NAME", where NAME is its id, text or #place: ${listed(free, 12)}.`,
    // A Moodle bank is in no quiz's order.
    ...(reading.layout !== "moodle" && open.length === questions.length && entries.length === open.length
      ? ["If both files are in one order, give --in-order."]
      : []),
  ].join(" ");
}
