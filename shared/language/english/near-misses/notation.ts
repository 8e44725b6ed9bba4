import type { Texts } from "../../language.ts";
import { perText } from "../../memo.ts";
import { type PreparedText, spelt } from "../../words.ts";
import { haveSameValue } from "../conflicts/number-conflict.ts";
import { type Quantity, quantitiesOf } from "../conflicts/quantities.ts";

const ITEM = String.raw`(?:[-+] )?(?:-?[\d.]+(?: / \d+)?|∞|inf|infinity|[a-z])`;
const SERIES = new RegExp(String.raw`(?<!\S)(?:([([{]) )?(${ITEM}(?: (?:, )?${ITEM}){1,40})(?: ([)\]}]))?(?!\S)`, "g");
const ONE_WAY = /^(?:[-/^:<>]|[<>]=)$/;
const MOST_COMPARED = 16;

/** In a longer reference, one series or operation is seldom the point. */
const LONGEST_REFERENCE = 40;

/** Whether the answer has the reference's numbers or letters, but says something else with them. */
export function changesNotation(texts: Texts): boolean {
  if (texts.reference.words.length > LONGEST_REFERENCE) return false;
  return changesSeries(texts) || swapsOperands(texts) || changesResult(texts) || changesHalfOfDay(texts);
}

function changesHalfOfDay({ answer, reference }: Texts): boolean {
  return halvesOf(reference).some((half) => halvesOf(answer).length > 0 && !halvesOf(answer).includes(half));
}

const halvesOf = perText(({ key }: PreparedText): string[] => key.match(/(?<=\d )[ap]m\b/g) ?? []);

/** Points, intervals, lists and sets of numbers or letters. Only of two items do the brackets tell what is meant. */
const seriesOf = perText((text: PreparedText) =>
  [...spelt(text.words).matchAll(SERIES)].slice(0, MOST_COMPARED).map(([, open = "", body, close = ""]) => {
    const items = body
      .replace(/infinity|inf/g, "∞")
      .replace(/\+ /g, "")
      .replace(/- /g, "-")
      .replace(/ \/ /g, "/")
      .split(/[ ,]+/);
    return { items, brackets: open && close && (body.includes(",") || !/[-+a-z]/.test(body)) ? open + close : "" };
  }),
);

/** (7, 3) for (3, 7), an interval with another end, or a list with an item more. */
function changesSeries({ answer, reference, question }: Texts): boolean {
  const isAsked = ({ items }: { items: string[] }): boolean =>
    seriesOf(question).some((other) => other.items.join() === items.join());
  const wanted = seriesOf(reference).filter((series) => series.brackets && !isAsked(series));
  return wanted.some(({ items, brackets }) => {
    const inOrder = (some: string[]): string => (brackets === "{}" ? some.toSorted() : some).join();
    const rivals = seriesOf(answer).filter((other) => other.brackets || other.items.every((item) => /\d/.test(item)));
    const isSame = (other: (typeof rivals)[number]): boolean =>
      inOrder(other.items) === inOrder(items) && (items.length > 2 || !other.brackets || other.brackets === brackets);
    return rivals.length > 0 && !rivals.some(isSame);
  });
}

const operationsOf = perText(({ words }: PreparedText): string[][] =>
  words.flatMap(({ text, kind }, at) =>
    kind === "symbol" && ONE_WAY.test(text) && words[at - 1]?.isContent && words[at + 1]?.isContent
      ? [[words[at - 1].text, text, words[at + 1].text]]
      : [],
  ),
);

/** 1:3 for 3:1, or y - x for x - y. */
function swapsOperands({ answer, reference }: Texts): boolean {
  if (operationsOf(reference).length === 0) return false;
  const [wanted, given] = [reference, answer].map((text) => new Set(operationsOf(text).map(String)));
  return operationsOf(reference).some(([left, sign, right]) => {
    const swapped = String([right, sign, left]);
    // Between two words, a slash is more often an "or".
    const isOr = sign === "/" && /^[a-z]{3}/.test(left) && !reference.key.includes("=");
    return !isOr && given.has(swapped) && !wanted.has(swapped) && !given.has(String([left, sign, right]));
  });
}

/** What a calculation comes to: the number after its last "=", or else a text's only number. */
function resultOf(text: PreparedText): Quantity | undefined {
  const quantities = quantitiesOf(text);
  const isResult = ({ at, end }: Quantity): boolean =>
    text.words[at - 1]?.text === "=" && !/^[-+*/^x]$/.test(text.words[end]?.text ?? "");
  return quantities.findLast(isResult) ?? (quantities.length === 1 ? quantities[0] : undefined);
}

/** The working may share every number with the reference's, and still come to something else. */
function changesResult({ answer, reference }: Texts): boolean {
  if (!answer.key.includes("=") && !reference.key.includes("=")) return false;
  const [wanted, given] = [resultOf(reference), resultOf(answer)];
  return Boolean(wanted && given && !quantitiesOf(answer).some((quantity) => haveSameValue(wanted, quantity, true)));
}
