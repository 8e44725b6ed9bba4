import type { Judges } from "../../../shared/api/judges.ts";
import type { Question } from "../../../shared/api/questions.ts";
import type { JudgeName } from "../../../shared/grader/types.ts";
import { hasStatus, service } from "../service/session.ts";

let hasLocal: boolean | undefined;

/** The local judge, in a deployment that has it. */
export async function usualJudge(): Promise<JudgeName> {
  hasLocal ??= (await service().getJudges()).local;
  return hasLocal ? "local" : "off";
}

export function isSetUp(judge: JudgeName, judges: Judges): boolean {
  return judge === "off" || Boolean(judges[judge]);
}

/** What the teacher chose, as far as this deployment has it. */
export function chosenJudge(wanted: JudgeName | undefined, judges: Judges): JudgeName {
  if (wanted && isSetUp(wanted, judges)) return wanted;
  return judges.local ? "local" : "off";
}

/** Undefined if the questions differ. */
export function commonJudge(questions: readonly Question[]): JudgeName | undefined {
  const [first, ...others] = new Set(questions.map(({ judge = "off" }) => judge));
  return others.length === 0 ? first : undefined;
}

/** Changes nothing else, so an edit that was made elsewhere meanwhile stays. */
export async function setJudge(question: Question, judge: JudgeName): Promise<void> {
  if ((question.judge ?? "off") === judge) return;
  try {
    await service().putQuestion(question.id, { ...question, judge, ifRevision: question.revision });
  } catch (error) {
    if (!hasStatus(error, 409)) throw error;
    if (error.current) await setJudge(error.current as Question, judge);
  }
}
