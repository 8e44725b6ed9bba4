import { DEFAULT_COURSE } from "../../shared/courses.ts";

/** A question's or a quiz's id as it is stored, with its course. A request's text is none until `Course.key` has made it one. */
export type Key = string & { readonly hasCourse: true };

/** No id or name may hold it. */
const SEPARATOR = "\x1f";

/**
 * What keeps courses apart. A route reaches the database only as the course that its credential names. Storage finds
 * a question or quiz only by a `Key`, and all else through its question.
 */
export class Course {
  constructor(
    readonly db: D1Database,
    readonly name: string,
  ) {}

  /** For a link, which has a key and no caller. */
  static of(db: D1Database, key: Key): Course {
    return new Course(db, courseIn(key));
  }

  /** The default course's are plain, as they were before there were others. */
  key(id: string): Key {
    if (id.includes(SEPARATOR)) throw new Error("An id holds the separator.");
    return (this.name === DEFAULT_COURSE ? id : this.name + SEPARATOR + id) as Key;
  }

  holds(key: Key): boolean {
    return courseIn(key) === this.name;
  }
}

export function courseIn(key: Key): string {
  return key.includes(SEPARATOR) ? key.split(SEPARATOR)[0] : DEFAULT_COURSE;
}

export function idIn(key: Key): string {
  return key.slice(key.indexOf(SEPARATOR) + 1);
}
