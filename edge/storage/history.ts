import type { MarkEvent } from "../../shared/api/history.ts";
import type { AnswerRow } from "./answer-rows.ts";
import { onScale } from "./values.ts";

type State = Pick<MarkEvent, "maxScore" | "by" | "model"> & { at: number; share: number | null; isMark: number };

/** Oldest first. An answer whose score never changed has no rows, and its own is its history. */
export async function historyOf(db: D1Database, answer: AnswerRow): Promise<MarkEvent[]> {
  const query = db.prepare(
    `SELECT made_at AS at, max_score AS maxScore, share, is_mark AS isMark, made_by AS by, model
     FROM history WHERE answer_number = ? ORDER BY step`,
  );
  const { results } = await query.bind(answer.number).all<State>();
  const { marked_at, received_at, max_score: maxScore, mark, score, marked_by, model } = answer;
  const [isMark, by] = mark === null ? [0, null] : [1, marked_by];
  const only: State = { at: marked_at ?? received_at, maxScore, share: mark ?? score, isMark, by, model };
  return (results.length > 0 ? results : [only]).map(({ at, share, isMark, ...state }, step, all) => {
    const [from, to] = [all[step - 1]?.share ?? null, share].map((each) => each && onScale(each, state.maxScore));
    return { at: new Date(at).toISOString(), from, to, isMark: Boolean(isMark), ...state };
  });
}
