/** One day's use of the remote judge. */
export interface Usage {
  calls: number;
  failures: number;
  inputTokens: number;
  outputTokens: number;
  /** In our own words, since the endpoint's may quote the key or an answer. */
  lastFailure: string | null;
  /** In milliseconds since 1970: no call is made before it, as the endpoint asked. */
  pausedUntil: number;
}

export interface CallOutcome {
  failure?: string;
  inputTokens?: number;
  outputTokens?: number;
  pausedUntil?: number;
}

/** Counts the remote judge's calls, by the day in UTC. */
export interface Ledger {
  /** Counts one more call, unless the day has had `most` or calls are paused. Two callers never get the same one. */
  take(most: number): Promise<boolean>;
  record(outcome: CallOutcome): Promise<void>;
  read(): Promise<Usage>;
}

export const NO_USAGE: Usage = {
  calls: 0,
  failures: 0,
  inputTokens: 0,
  outputTokens: 0,
  lastFailure: null,
  pausedUntil: 0,
};

export const today = (): string => new Date().toISOString().slice(0, 10);

/** For one process or isolate. `dayOf` starts a new count whenever it changes. */
export class MemoryLedger implements Ledger {
  private day = "";
  private usage = { ...NO_USAGE };

  constructor(private readonly dayOf = today) {}

  async take(most: number): Promise<boolean> {
    const usage = this.current();
    if (usage.calls >= most || usage.pausedUntil > Date.now()) return false;
    usage.calls += 1;
    return true;
  }

  async record({ failure, inputTokens = 0, outputTokens = 0, pausedUntil = 0 }: CallOutcome): Promise<void> {
    const usage = this.current();
    usage.failures += Number(failure !== undefined);
    usage.inputTokens += inputTokens;
    usage.outputTokens += outputTokens;
    usage.lastFailure = failure ?? usage.lastFailure;
    usage.pausedUntil = Math.max(usage.pausedUntil, pausedUntil);
  }

  async read(): Promise<Usage> {
    return { ...this.current() };
  }

  private current(): Usage {
    if (this.day !== this.dayOf()) [this.day, this.usage] = [this.dayOf(), { ...NO_USAGE }];
    return this.usage;
  }
}
