/** One line of JSON, whose fields Workers Logs can search. None may hold a student's text or id. */
export function log(fields: Record<string, unknown>): void {
  console.log(JSON.stringify(fields));
}

/** Logs where an error came from but not its message, which might quote a student's answer. */
export function logFailure(activity: string, error: unknown, requestId?: string): void {
  console.error(
    JSON.stringify({ requestId, message: `${activity} failed`, ...(error instanceof Error && traceOf(error)) }),
  );
}

function traceOf(error: Error): { cause: string; stack: string[] } {
  // The errors of the database and the queue name tables and limits, never values.
  const cause = /^(D1_ERROR|Queue send|You have exceeded)/.test(error.message) ? error.message : error.name;
  const lines = (error.stack ?? "").replace(error.message, "").split("\n");
  return { cause, stack: lines.filter((line) => line.startsWith("    at ")).map((line) => line.trim()) };
}
