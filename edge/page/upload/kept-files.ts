import { createStore, del, get, keys, set } from "idb-keyval";
import type { AnswerTable, ReadOptions } from "../../../shared/tables/answer-table.ts";
import type { TableFile } from "../../../shared/tables/formats/sheet.ts";
import type { TableQuestion } from "../../../shared/tables/table-question.ts";
import { SCOPE } from "../service/browser-storage.ts";

/** What the teacher has typed for a question in the preview. */
export interface QuestionEdit {
  reference?: string;
  maxScore?: string;
}

export interface DraftOptions extends ReadOptions {
  /** The headers are the questions, and the teacher will type the model answers. */
  hasQuestionColumns?: boolean;
}

/** A file that is being previewed. */
export interface Draft {
  id: string;
  file: TableFile;
  options: DraftOptions;
}

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}

/** A file that has become a quiz. The service stores only its answers, so its other columns stay in this browser. */
export interface Upload {
  table: AnswerTable;
  /** The table's questions under their ids in the service, with the teacher's edits. */
  questions: TableQuestion[];
  /** Once it is, nothing is sent again, so answers that were deleted stay deleted. */
  isSent?: boolean;
  /** The ids of questions that were added after that, until their answers are sent too. */
  adding?: string[];
  /** By `editKey`, what the service found wrong with a question, which was left out for it. */
  refusals?: Record<string, string>;
}

interface Kept {
  draft: Draft;
  [quiz: `upload.${string}`]: Upload;
}

const database = createStore(SCOPE, "files");
/** Holds what the browser would not, for as long as the page is open. */
const unstored = new Map<string, unknown>();

export async function fetchKept<Key extends keyof Kept>(key: Key): Promise<Kept[Key] | undefined> {
  if (unstored.has(key)) return unstored.get(key) as Kept[Key] | undefined;
  try {
    return await get(key, database);
  } catch {
    return undefined;
  }
}

/** The names of the quizzes whose files are stored. */
export async function keptQuizzes(): Promise<string[]> {
  try {
    return (await keys<string>(database)).flatMap((key) => /^upload\.(.*)/s.exec(key)?.[1] ?? []);
  } catch {
    return [];
  }
}

/** Forgets the key if the value is undefined. */
export async function keep<Key extends keyof Kept>(key: Key, value: Kept[Key] | undefined): Promise<void> {
  unstored.set(key, value);
  try {
    await (value ? set(key, value, database) : del(key, database));
    if (unstored.get(key) === value) unstored.delete(key);
  } catch {
    // A private window or a full disk: marking still works, and the teacher still has the file.
  }
}
