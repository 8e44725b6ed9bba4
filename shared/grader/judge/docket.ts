import { LRUCache } from "lru-cache";
import { sha256 } from "../../runtime/checksums.ts";
import type { Hearing, Judge, JudgeOptions, JudgeVerdict } from "./judge.ts";

/** Why a hearing has no verdict. */
export type Unheard = "awaited" | "too_long" | "judge_unavailable";

export type VerdictCache = LRUCache<string, JudgeVerdict>;

const CACHE_BYTES = 2 ** 20;
const KEY_DIGITS = 32;

export function createVerdictCache(): VerdictCache {
  return new LRUCache({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ probabilities, reason = "" }) => 200 + 8 * probabilities.length + 2 * reason.length,
  });
}

/** One call's hearings. No texts go before a judge whose verdict on them is known. */
export class Docket {
  private spentMs = 0;

  constructor(
    private readonly cache: VerdictCache,
    private readonly options: JudgeOptions,
  ) {}

  async hear(judge: Judge | undefined, hearings: readonly Hearing[]): Promise<(JudgeVerdict | Unheard)[]> {
    if (!judge || hearings.length === 0) return hearings.map(() => "judge_unavailable");
    const { store, allowanceMs = Infinity, scope = "" } = this.options;
    const keys = await Promise.all(hearings.map((hearing) => keyOf(judge, hearing)));
    const distinct = new Map(keys.map((key, at) => [key, hearings[at]]));
    const stored = await store?.load([...distinct.keys()]);

    const outcomes = new Map<string, JudgeVerdict | Unheard>();
    const due = new Map<string, Hearing>();
    for (const [key, hearing] of distinct) {
      const known = stored?.get(key) ?? this.cache.get(scope + key);
      const cost = known ? 0 : judge.cost(hearing);
      if (known) outcomes.set(key, known);
      else if (cost === Infinity) outcomes.set(key, "too_long");
      else if (this.spentMs >= allowanceMs) outcomes.set(key, "awaited");
      else {
        this.spentMs += cost;
        due.set(key, hearing);
      }
    }
    const verdicts = due.size > 0 ? await judge.judge([...due.values()]) : [];
    for (const [at, key] of [...due.keys()].entries()) {
      outcomes.set(key, verdicts[at] ?? "judge_unavailable");
      this.cache.set(scope + key, verdicts[at]);
    }

    const unstored = [...distinct].flatMap(([key, { sent }]) => {
      const verdict = outcomes.get(key);
      return typeof verdict === "object" && !stored?.has(key) ? [{ key, sent, verdict }] : [];
    });
    if (unstored.length > 0) await store?.save(unstored);
    return keys.map((key) => outcomes.get(key) as JudgeVerdict | Unheard);
  }
}

async function keyOf({ version }: Judge, { question, claims, answer }: Hearing): Promise<string> {
  const texts = JSON.stringify([version, question, claims.map(({ kind, text }) => [kind, text]), answer]);
  return (await sha256(new TextEncoder().encode(texts))).slice(0, KEY_DIGITS);
}
