import { TaskError } from "../../errors.ts";
import { logit, mean, sum } from "../../numbers.ts";
import type { Task } from "../types.ts";
import { CaseFile } from "./case-file.ts";
import { Docket, type Unheard, type VerdictCache } from "./docket.ts";
import type { Reading } from "./join.ts";
import type { Hearing, Judge, JudgeOptions, JudgeVerdict } from "./judge.ts";
import type { LocalJudgeSource } from "./local-judge.ts";

/** The judges that one call asked for. Answers are named by their text as it was sent. */
export class Panel {
  private readonly hearings = new Map<string, Hearing[]>();

  private constructor(
    readonly file: CaseFile,
    private readonly docket: Docket,
    private readonly local: Judge | undefined,
    private readonly remote: Judge | undefined,
  ) {}

  /** Undefined where the task asks for no judge. */
  static async open(
    task: Task,
    source: Pick<LocalJudgeSource, "open"> | undefined,
    cache: VerdictCache,
    options: JudgeOptions,
  ): Promise<Panel | undefined> {
    if (task.judge !== "local" && task.judge !== "remote") return undefined;
    if (task.judge === "remote" && !options.remote) {
      throw new TaskError("judge", 'No remote judge is set up. Set JUDGE_URL and JUDGE_MODEL, or ask for "local".');
    }
    const remote = task.judge === "remote" ? options.remote : undefined;
    return new Panel(new CaseFile(task), new Docket(cache, options), await source?.open(), remote);
  }

  get hasRemote(): boolean {
    return this.remote !== undefined;
  }

  /** The local judge's work on a text, in milliseconds. One that is too long for it costs nothing. */
  costOf(sent: string): number {
    const cost = sum(this.hearingsOf(sent).map((hearing) => this.local?.cost(hearing) ?? 0));
    return cost === Infinity ? 0 : cost;
  }

  costOfHearing(hearing: Hearing): number {
    const cost = this.local?.cost(hearing) ?? 0;
    return cost === Infinity ? 0 : cost;
  }

  /** The local judge's reading of each text. */
  async read(texts: readonly string[]): Promise<Map<string, Reading | Unheard>> {
    const distinct = [...new Set(texts)];
    const verdicts = await this.hearLocally(distinct.flatMap((sent) => this.hearingsOf(sent)));
    return new Map(
      distinct.map((sent): [string, Reading | Unheard] => {
        const hearings = this.hearingsOf(sent);
        const merits: number[] = [];
        for (const verdict of verdicts.splice(0, hearings.length)) {
          if (typeof verdict === "string") return [sent, verdict];
          merits.push(logit(verdict.probabilities[0]));
        }
        const words = hearings[0].answer.match(/\S+/g)?.length ?? 0;
        const merit = Math.max(...merits);
        return [sent, { merit, references: merits.length, lead: merit - mean(merits), words }];
      }),
    );
  }

  hearLocally(hearings: readonly Hearing[]): Promise<(JudgeVerdict | Unheard)[]> {
    return this.docket.hear(this.local, hearings);
  }

  hearRemotely(hearings: readonly Hearing[]): Promise<(JudgeVerdict | Unheard)[]> {
    return this.docket.hear(this.remote, hearings);
  }

  private hearingsOf(sent: string): Hearing[] {
    const hearings = this.hearings.get(sent) ?? this.file.referenceHearings(sent);
    this.hearings.set(sent, hearings);
    return hearings;
  }
}
