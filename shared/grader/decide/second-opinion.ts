import { roundTo, sigmoid } from "../../numbers.ts";
import { levelOf, markOn, meanShare } from "../distribution.ts";
import type { Unheard } from "../judge/docket.ts";
import type { Claim, JudgeVerdict } from "../judge/judge.ts";
import type { Panel } from "../judge/panel.ts";
import type { Candidate } from "../rubric/item-finder.ts";
import type { Settings } from "../settings.ts";
import type { Opinion } from "./opinion.ts";
import { type Verdict, withFlag, withUnheard } from "./verdicts.ts";

/** The remote judge's part of the mixture; the local models keep the rest. */
export const REMOTE_WEIGHT = 0.6;
const HIGH_SHARE = 0.7;
const REJECTED_SHARE = 0.3;
const SHOWN_EXAMPLES = 6;

export interface InDoubt extends Candidate {
  opinion: Opinion;
  verdict: Verdict;
}

/** Asks the remote judge about each answer, and gives their verdicts anew. */
export async function secondOpinions(
  panel: Panel,
  inDoubt: readonly InDoubt[],
  settings: Settings,
): Promise<Verdict[]> {
  const remote = await askRemote(panel, inDoubt, panel.file.references);
  return inDoubt.map(({ verdict, opinion }, at) => withSecondOpinion(verdict, opinion, remote[at], settings));
}

/** Each answer goes with the marked ones that are nearest to it. */
export function askRemote(
  panel: Panel,
  inDoubt: readonly InDoubt[],
  claims: readonly Claim[],
): Promise<(JudgeVerdict | Unheard)[]> {
  const { file } = panel;
  const hearings = inDoubt.map(({ answer, near }) => ({
    ...file.hearing(answer.sent, claims),
    examples: near?.nearest
      .slice(0, SHOWN_EXAMPLES)
      .map(({ answer, share }) => ({ answer: file.hearing(answer, []).answer, share })),
  }));
  return panel.hearRemotely(hearings);
}

/** An answer can talk a large model round, so a high mark that both local models reject is left to the teacher. */
function withSecondOpinion(
  verdict: Verdict,
  { distribution, judged }: Opinion,
  remote: JudgeVerdict | Unheard,
  settings: Settings,
): Verdict {
  if (typeof remote === "string") return withUnheard(verdict, remote);
  const share = Math.max(...remote.probabilities);
  const mixed = distribution.map(
    (probability, level) => (1 - REMOTE_WEIGHT) * probability + REMOTE_WEIGHT * Number(level === levelOf(share)),
  );
  const localShares = judged ? [judged.views.firstPass, judged.views.judge].map(sigmoid) : [verdict.share];
  const revised: Verdict = {
    ...verdict,
    ...markOn(settings, mixed),
    share: roundTo(meanShare(mixed), 4),
    judge: "remote",
    reason: remote.reason,
  };
  return isDisputed(share, localShares) ? withFlag(revised, "judges_disagree") : revised;
}

export function isDisputed(remoteShare: number, localShares: readonly number[]): boolean {
  return remoteShare >= HIGH_SHARE && localShares.every((local) => local < REJECTED_SHARE);
}
