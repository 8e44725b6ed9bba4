/** `sessionStorage` lasts as long as the tab. A browser may forbid either, or run out of room. */
type Area = "localStorage" | "sessionStorage";

const PREFIX = "earthmark.";

export function recall<Value>(key: string, area: Area = "localStorage"): Value | undefined {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Forgets the key if the value is undefined. Tells whether the browser allowed it. */
export function remember(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keysStarting(start: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

export function recallAll<Value>(keyStart: string): Value[] {
  return keysStarting(keyStart).flatMap((key) => recall<Value>(key) ?? []);
}
