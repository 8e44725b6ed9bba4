/** Logs where an error came from but not its message, which might quote a student's answer. */
export function logFailure(activity: string, error: unknown): void {
  if (!(error instanceof Error)) {
    console.error(`${activity} failed`);
    return;
  }
  // The database's own errors name tables and limits, never values.
  const cause = error.message.startsWith("D1_ERROR") ? error.message : error.name;
  const frames = (error.stack ?? "")
    .replace(error.message, "")
    .split("\n")
    .filter((line) => line.startsWith("    at "));
  console.error([`${activity} failed: ${cause}`, ...frames].join("\n"));
}
