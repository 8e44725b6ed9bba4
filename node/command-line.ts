import { IS_CHECKOUT } from "./paths.ts";

/** What the user would type to run a verb that has an npm script, for a message. */
export function commandLine(verb: string, ...words: string[]): string {
  if (!IS_CHECKOUT) return ["npx earthmark", verb, ...words].join(" ");
  return ["npm run", verb, ...(words.length > 0 ? ["--", ...words] : [])].join(" ");
}
