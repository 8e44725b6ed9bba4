import type { JudgeOptions } from "../shared/grader/judge/judge.ts";
import type { Grade, Grader, Task } from "../shared/grader/types.ts";
import { type InTurn, takingTurns } from "../shared/runtime/turns.ts";
import { log } from "./log.ts";

/** After this much work, other requests get a turn. It is counted by estimate: a worker's clock stands still meanwhile. */
const STRETCH_MS = 40;
const MOST_TRIES = 3;

/** A grader with its runtime and caches, which are kept or dropped together. */
interface Life {
  grader?: Grader;
  /** The calls that are computing, and not waiting for anything outside the isolate. */
  computing: number;
  workedMs: number;
  hasJudgeFailed?: boolean;
}

export interface GraderSource extends Pick<Grader, "model" | "judgedModel" | "work"> {
  /** A new grader on a new runtime. It must wait for nothing outside the isolate. */
  load(inTurn: InTurn, onJudgeFailure: () => void): Promise<Grader>;
  /** Lets other requests run. */
  pause(): Promise<void>;
}

/**
 * The grader that all the requests of an isolate share. It loads on first need, and cuts long work into stretches.
 *
 * Cloudflare ends a request that is out of CPU time wherever it stands, runs no `finally`, and keeps the isolate. That
 * can leave a lock held in WASM, or a cache half changed. But computing never outlasts a turn of the event loop, so
 * a call that is still computing after a pause is dead. All that it could touch is then dropped, and loaded again.
 */
export class IsolateGrader implements Grader {
  readonly model: string;
  readonly judgedModel?: string;
  readonly work?: Grader["work"];
  private life: Life = { computing: 0, workedMs: 0 };

  constructor(private readonly source: GraderSource) {
    this.model = source.model;
    this.judgedModel = source.judgedModel;
    this.work = source.work;
  }

  get hasJudgeFailed(): boolean {
    return this.life.hasJudgeFailed === true;
  }

  grade(task: Task, answer: string, judges: JudgeOptions = {}): Promise<Grade> {
    return this.use((grader, life) => grader.grade(task, answer, this.outside(life, judges)));
  }

  gradeBatch(task: Task, answers: readonly string[], judges: JudgeOptions = {}): Promise<Grade[]> {
    return this.use((grader, life) => grader.gradeBatch(task, answers, this.outside(life, judges)));
  }

  encodeExample(task: Task, answer: string): Promise<Uint8Array> {
    return this.use((grader) => grader.encodeExample(task, answer));
  }

  async load(): Promise<void> {
    await this.use(async () => {});
  }

  /** A call whose grader was dropped while it waited starts again. */
  private async use<Result>(work: (grader: Grader, life: Life) => Promise<Result>): Promise<Result> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (this.life.computing > 0) await this.dropIfDead(this.life);
      const { life } = this;
      life.computing++;
      try {
        life.grader ??= await this.source.load(this.pacing(life), () => {
          life.hasJudgeFailed = true;
        });
        const result = await work(life.grader, life);
        if (life === this.life) return result;
      } catch (error) {
        if (life === this.life) throw error;
      } finally {
        life.computing--;
      }
    }
    throw new Error("Other requests were ended again and again during this one.");
  }

  private async dropIfDead(life: Life): Promise<void> {
    if (!(await this.hasPaused()) || life.computing <= 0 || life !== this.life) return;
    this.life = { computing: 0, workedMs: 0 };
    log({ message: "A request was ended while it computed, most likely by the CPU limit. The grader starts again." });
  }

  /** While a worker starts it may set no timer, and there is no other request. */
  private async hasPaused(): Promise<boolean> {
    try {
      await this.source.pause();
      return true;
    } catch {
      return false;
    }
  }

  private async away<Result>(life: Life, wait: () => Promise<Result>): Promise<Result> {
    life.computing--;
    const result = await wait().finally(async () => {
      if (life.computing > 0) await this.dropIfDead(life);
      life.computing++;
    });
    if (life !== this.life) throw new Error("The grader has been dropped.");
    return result;
  }

  private pacing(life: Life): InTurn {
    const inTurn = takingTurns();
    return (ms, run) => {
      // The judge passes over a failure, and would go on to its next run.
      if (life !== this.life) return Promise.reject(new Error("The grader has been dropped."));
      const isRested = life.workedMs < STRETCH_MS;
      life.workedMs = ms + (isRested ? life.workedMs : 0);
      return isRested ? inTurn(ms, run) : this.away(life, () => this.hasPaused()).then(() => inTurn(ms, run));
    };
  }

  /** The store and the remote judge are all that a grade waits for. */
  private outside(life: Life, judges: JudgeOptions): JudgeOptions {
    const { store, remote } = judges;
    if (!store && !remote) return judges;
    return {
      ...judges,
      store: store && {
        load: (keys) => this.away(life, () => store.load(keys)),
        save: (entries) => this.away(life, () => store.save(entries)),
      },
      remote: remote && {
        version: remote.version,
        cost: (hearing) => remote.cost(hearing),
        judge: (hearings) => this.away(life, () => remote.judge(hearings)),
      },
    };
  }
}
