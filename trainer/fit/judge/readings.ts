import pMap from "p-map";
import { startProgress } from "../../../node/progress.ts";
import { createVerdictCache } from "../../../shared/grader/judge/docket.ts";
import type { Reading } from "../../../shared/grader/judge/join.ts";
import type { VerdictStore } from "../../../shared/grader/judge/judge.ts";
import type { LocalJudgeSource } from "../../../shared/grader/judge/local-judge.ts";
import { Panel } from "../../../shared/grader/judge/panel.ts";
import type { Prediction } from "../predict.ts";

const AT_ONCE = 32;

/** The local judge's reading of each answer, as a grade gets it. Those that are too long for it are left out. */
export async function withReadings<Each extends Pick<Prediction, "question" | "answer">>(
  answers: readonly Each[],
  judge: Pick<LocalJudgeSource, "open">,
  store?: VerdictStore,
): Promise<(Each & { reading: Reading })[]> {
  const cache = createVerdictCache();
  const progress = startProgress("The judge is reading");
  let done = 0;
  const read = async (each: Each): Promise<(Each & { reading: Reading })[]> => {
    const { question, references } = each.question;
    const panel = await Panel.open({ question, references, judge: "local" }, judge, cache, { store });
    const reading = (await panel?.read([each.answer]))?.get(each.answer);
    progress.update(++done / answers.length);
    return typeof reading === "object" ? [{ ...each, reading }] : [];
  };
  return (await pMap(answers, read, { concurrency: AT_ONCE }).finally(progress.stop)).flat();
}
