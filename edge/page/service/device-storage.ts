/** `sessionStorage` lasts as long as the tab. A browser may forbid either, or run out of room. */
export type Area = "localStorage" | "sessionStorage";

export function readStored<Value>(name: string, area: Area = "localStorage"): Value | undefined {
  try {
    return JSON.parse(window[area].getItem(name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Forgets the name if the value is undefined. Tells whether the browser allowed it. */
export function store(name: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    if (value === undefined) window[area].removeItem(name);
    else window[area].setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedNames(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
