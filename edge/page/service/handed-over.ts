import type { Launch } from "../../../shared/api/platforms.ts";

const MARK = "#launch=";

/** For a frame that may store nothing. The page around a frame cannot read its address, as it could its name. */
export function fragmentWith(launch: Launch): string {
  return MARK + encodeURIComponent(JSON.stringify(launch));
}

const [address, packed] = globalThis.window === globalThis.top ? [] : location.href.split(MARK);
if (packed) history.replaceState(null, "", address);

export const handedOver: Launch = packed ? JSON.parse(decodeURIComponent(packed)) : {};
