import { LRUCache } from "lru-cache";
import { TaskError } from "../../errors.ts";
import type { ScreeningContext } from "../../language/language.ts";
import type { Network } from "../../runtime/network.ts";
import type { WordPieces } from "../../runtime/tokenizer.ts";
import { prepareAnswer } from "../read/prepare.ts";
import { withoutUnseen } from "../read/unseen.ts";
import { screenAnswer } from "../screen/screen.ts";
import type { Flag, Task } from "../types.ts";
import { Assessor } from "./assessor.ts";
import { QuestionReader, type ReadText } from "./question-reader.ts";

/** A question and its references, read once for all of its answers. */
export interface OpenQuestion {
  /** The question and references as they were sent, in one string. */
  source: string;
  /** A short stand-in for `source` in other caches. */
  serial: number;
  assessor: Assessor;
  screening: ScreeningContext;
}

export interface ReadAnswer {
  sent: string;
  /** Of the answer as it was spelt, since a teacher may mark a misspelling down. */
  key: string;
  text: ReadText;
  flags: Flag[];
}

/** No text has this key, so the mark for a picture goes to no blank. */
const UNSEEN_KEY = "\0";
const CACHE_BYTES = 4 * 2 ** 20;

export class QuestionCache {
  private opened = 0;
  private readonly questions = new LRUCache<string, OpenQuestion>({
    maxSize: CACHE_BYTES,
    // One that is larger than the cache has it to itself, or it would be encoded again for every answer.
    sizeCalculation: ({ assessor, source }) => Math.min(CACHE_BYTES, assessor.bytes + 2 * source.length),
  });

  constructor(
    private readonly network: Network,
    private readonly pieces: WordPieces,
  ) {}

  open({ question = "", references }: Task): OpenQuestion {
    const source = JSON.stringify([question, references]);
    const known = this.questions.get(source);
    if (known) return known;
    if (references.length === 0)
      throw new TaskError("references", "There is no model answer. Give at least one, or a rubric.");
    const reader = new QuestionReader(this.pieces, question, references);
    const blank = reader.references.findIndex(({ key }) => key === "");
    if (blank >= 0)
      throw new TaskError(`references.${blank}`, "This model answer is blank. Write one, or leave it out.");
    const opened: OpenQuestion = {
      source,
      serial: this.opened++,
      assessor: new Assessor(this.network, reader),
      screening: { question: reader.question, references: reader.references, isKnown: this.pieces.isKnown },
    };
    this.questions.set(source, opened);
    return opened;
  }
}

/** Cleans an answer and screens it. The model has no part in this. */
export function readAnswer(question: OpenQuestion, answer: string): ReadAnswer {
  const [whole, seen] = [readAsSent(question, answer), withoutUnseen(answer)];
  if (seen === answer || question.screening.references.some(({ key }) => key === whole.key)) return whole;
  const { text, flags } = readAsSent(question, seen);
  return { sent: answer, key: UNSEEN_KEY, text, flags: [...flags, "unseen"] };
}

function readAsSent({ assessor, screening }: OpenQuestion, answer: string): ReadAnswer {
  const prepared = prepareAnswer(answer, screening);
  const text = assessor.reader.readAnswer(prepared.text);
  return { sent: answer, key: prepared.key, text, flags: screenAnswer(text, screening, prepared.addressesGrader) };
}
