import { readFileSync } from "node:fs";

/** npm does not pass every signal on to its script, which would then hold the port with nobody to stop it. */
export function endWithNpm(): void {
  if (!["start", "npx"].includes(process.env.npm_lifecycle_event ?? "")) return;
  const first = ancestors();
  setInterval(() => ancestors() === first || process.exit(), 250).unref();
}

/** Our parent, and its own if it is a shell that npm put between us, as Debian's stays. Orphans get new ones. */
function ancestors(): string {
  try {
    const [, shellsParent] = /^\d+ \(sh\) \S (\d+)/.exec(readFileSync(`/proc/${process.ppid}/stat`, "utf8")) ?? [];
    return `${process.ppid} ${shellsParent}`;
  } catch {
    return `${process.ppid}`;
  }
}
