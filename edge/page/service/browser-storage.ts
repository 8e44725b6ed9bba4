import { DEFAULT_COURSE } from "../../../shared/courses.ts";
import { type Area, readStored, store, storedNames } from "./device-storage.ts";
import { keptAccess } from "./kept-key.ts";

/** Whose work the page keeps. It is read as the page loads, so another course takes a reload. */
export const pageCourse = keptAccess()?.caller.course ?? DEFAULT_COURSE;

/** Starts the name of all that the browser keeps for the course. The owner's is that of release 0.1. */
export const SCOPE = pageCourse === DEFAULT_COURSE ? "earthmark" : `earthmark ${JSON.stringify(pageCourse)}`;

const PREFIX = `${SCOPE}.`;

export function recall<Value>(key: string, area?: Area): Value | undefined {
  return readStored(PREFIX + key, area);
}

/** Forgets the key if the value is undefined. Tells whether the browser allowed it. */
export function remember(key: string, value: unknown, area?: Area): boolean {
  return store(PREFIX + key, value, area);
}

export function keysStarting(start: string): string[] {
  return storedNames().flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : []));
}

export function recallAll<Value>(keyStart: string): Value[] {
  return keysStarting(keyStart).flatMap((key) => recall<Value>(key) ?? []);
}
