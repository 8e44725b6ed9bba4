import { SingleBar } from "cli-progress";

export interface Progress {
  /** `share` is how much of the whole is done. */
  update(share: number, note?: string): void;
  stop(): void;
}

/** A bar with the time left on standard error; in a log, a line every 20 seconds. */
export function startProgress(label: string, startShare = 0): Progress {
  const steps = 10_000;
  const bar = new SingleBar({
    format: `${label} {bar} {percentage}%{eta_formatted} {note}`,
    stream: process.stderr,
    barsize: 24,
    etaBuffer: 200,
    noTTYOutput: true,
    notTTYSchedule: 20_000,
    // Until it has a rate to go by, the bar gives "0" or a word in place of a number.
    formatTime: (seconds) => (seconds > 0 ? `, ${duration(seconds)} left` : ""),
  });
  bar.start(steps, startShare * steps, { note: "" });
  return {
    update: (share, note = "") => bar.update(share * steps, { note }),
    stop: () => bar.stop(),
  };
}

function duration(seconds: number): string {
  return seconds < 90 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
