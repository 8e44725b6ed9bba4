/** An SQL condition with its values. */
export interface Obstacle {
  sql: string;
  values: unknown[];
}

/**
 * Runs the statements in one transaction, unless the obstacle is there when it begins. So the database decides a race,
 * and not a read made earlier. Tells whether they ran.
 */
export async function writeUnless(
  db: D1Database,
  { sql, values }: Obstacle,
  statements: D1PreparedStatement[],
): Promise<boolean> {
  try {
    await db.batch([db.prepare(`INSERT INTO guards SELECT 1 WHERE ${sql}`).bind(...values), ...statements]);
    return true;
  } catch (error) {
    if (error instanceof Error && error.message.includes("guard_holds")) return false;
    throw error;
  }
}
