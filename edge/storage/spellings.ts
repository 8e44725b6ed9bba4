/** The tables that hold ids of students. `link` comes before `student` in an index, and equals the question's `column`. */
export const HOLDERS = [
  { table: "answers", link: "question_id", column: "id" },
  { table: "links", link: "quiz", column: "quiz" },
  { table: "seats", link: "quiz", column: "quiz" },
];

/** Of the 50 queries that the free plan gives a request. A class's ids take about five. */
const MOST_LEAPS = 30;

// Only these letters have a case for SQLite.
const upper = (text: string): string => text.replaceAll(/[a-z]/g, (letter) => letter.toUpperCase());
const lower = (text: string): string => text.replaceAll(/[A-Z]/g, (letter) => letter.toLowerCase());

/**
 * The stored ids in a course that differ from this one at most in case, or nothing if that takes too many queries.
 * An index that ignores case would cost each answer a write. So this leaps through those that there are: to the first
 * stored id from a spelling on, and then to the first spelling after that id.
 */
export async function storedSpellings(db: D1Database, course: string, id: string): Promise<string[] | undefined> {
  const firsts = HOLDERS.map(
    ({ table, link, column }) => `min((SELECT min(student) FROM ${table} WHERE ${link} = q.${column} AND student <= ?4
       AND student >= (SELECT min(value) FROM json_each(?2) WHERE value > ?3)))`,
  );
  const query = db.prepare(
    `SELECT min(value) AS next FROM json_each((SELECT json_array(${firsts}) FROM questions q WHERE course = ?1))`,
  );
  const found: string[] = [];
  for (let leap = 0, last = ""; leap < MOST_LEAPS; leap++) {
    const starts = JSON.stringify(spellingsAround(id, last));
    const next = await query.bind(course, starts, last, lower(id)).first<string>("next");
    if (next === null) return found;
    if (lower(next) === lower(id)) found.push(next);
    last = next;
  }
  return undefined;
}

/** Some spellings of `id`, among which is the first that sorts after `other`. It begins as `other` does, and ends in capitals. */
function spellingsAround(id: string, other: string): string[] {
  const spellings = new Set([upper(id)]);
  for (let at = 0; at < id.length && lower(other.slice(0, at)) === lower(id.slice(0, at)); at++)
    spellings.add(other.slice(0, at) + lower(id[at]) + upper(id.slice(at + 1)));
  return [...spellings];
}
