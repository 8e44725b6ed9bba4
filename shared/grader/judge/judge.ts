/** What an answer is held against: a whole model answer, or one item of a rubric. */
export interface Claim {
  text: string;
  kind: "reference" | "item";
}

/** One answer before a judge. Its texts are plain. */
export interface Hearing {
  question: string;
  claims: readonly Claim[];
  answer: string;
  /** The answer as it was sent, for a store to file the verdict under. No judge reads it. */
  sent: string;
  /** The teacher's nearest marks, as shares of full marks. They advise a first hearing, and call for no second. */
  examples?: readonly { answer: string; share: number }[];
}

export interface JudgeVerdict {
  /** For each claim: of a reference, the share of full marks that the answer earns; of an item, the chance that it is met. */
  probabilities: number[];
  /** One line, for the teacher. */
  reason?: string;
}

export interface Judge {
  /** Names all that decides its verdicts, but the texts. */
  readonly version: string;
  /** About how many milliseconds a hearing takes; `Infinity` for texts that are too long for it. */
  cost(hearing: Hearing): number;
  /** In order, with `undefined` where it failed. */
  judge(hearings: readonly Hearing[]): Promise<(JudgeVerdict | undefined)[]>;
}

/** Keeps verdicts beyond the process. A key is a hash of the judge's version and the texts. */
export interface VerdictStore {
  load(keys: readonly string[]): Promise<ReadonlyMap<string, JudgeVerdict>>;
  save(entries: readonly { key: string; sent: string; verdict: JudgeVerdict }[]): Promise<void>;
}

/** What the judges of one call work with. */
export interface JudgeOptions {
  /** The large model. Without it, `judge: "remote"` is refused. */
  remote?: Judge;
  store?: VerdictStore;
  /** A verdict in memory serves only calls of the scope in which it was given. */
  scope?: string;
  /**
   * New hearings stop once they have cost this much, in place of the call being refused as too much work. An answer
   * that is left out is graded without them, and `awaitsJudge`. With 0, only known verdicts count.
   */
  allowanceMs?: number;
}
