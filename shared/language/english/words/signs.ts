import type { Word } from "../../words.ts";

interface Context {
  text: string;
  mayBeFormula: boolean;
  /** Whether several lines start with a dash or a star. */
  isBulleted: boolean;
}

/** Silent signs, such as quotes and hyphens, leave no word. */
type SignKind = "symbol" | "punctuation" | "break" | "silent";

const PUNCTUATION = /^[.,;:?!()[\]{}—¿¡、]$/;
const REACH = 8;

/** Tells a minus from a hyphen or a bullet, a factorial from an exclamation, and a prime from a quote. */
export function kindOfSign(sign: string, at: number, previous: Word | undefined, context: Context): SignKind {
  if (sign === "\n" || sign === "•") return "break";
  if (sign === '"' || sign === "_") return "silent";
  const before = context.text.slice(Math.max(0, at - REACH), at);
  const after = context.text.slice(at + sign.length, at + sign.length + REACH);
  if (sign === "'") return /(?:^|[^\w'])(?:[a-z]|\d)'?$/.test(before) && !/'\w+ \w$/.test(before) ? "symbol" : "silent";
  if (sign === ":" && /\d ?$/.test(before) && /^ ?\d/.test(after)) return "symbol";
  if (sign === "!" && (/(?:\d|\b[nkr]|\d\))$/.test(before) || (!/[\w!?]$/.test(before) && /^[a-z(]/.test(after))))
    return "symbol";
  if (PUNCTUATION.test(sign)) return "punctuation";
  const startsLine = !previous || /\n *$/.test(before);
  if (startsLine && /^[-*+]$/.test(sign) && after[0] === " " && (context.isBulleted || /^ [a-z]{2}/.test(after)))
    return "break";
  if (sign === "--" && / $/.test(before) && after[0] === " ") return "punctuation";
  return sign === "-" ? kindOfDash(before, after, context.mayBeFormula) : "symbol";
}

function kindOfDash(before: string, after: string, mayBeFormula: boolean): SignKind {
  if (/^ *[.(]?\d/.test(after)) return "symbol";
  const joinsWords = /[\p{L}\d]$/u.test(before) && /^\p{L}/u.test(after);
  const followsVariable = /(?:^|[^\p{L}])\p{L} ?$|[\d)] ?$/u.test(before);
  const precedesVariable = /^ ?(?:\p{L}(?!\p{L})|\()/u.test(after);
  if (joinsWords) return followsVariable && precedesVariable ? "symbol" : "silent";
  const isCharge = /(?:^|[^a-z])[a-z]{1,2}\d?$/.test(before);
  const isUnary = /^(?:\p{L}\p{L}?(?!\p{L})|sin|cos|tan|log|sqrt|inf|[(√∞])/u.test(after);
  return mayBeFormula || isCharge || isUnary || (followsVariable && precedesVariable) ? "symbol" : "punctuation";
}
