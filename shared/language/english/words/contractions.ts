import { wordMap, wordSet } from "../../word-lists.ts";

const WHOLE =
  wordMap(`cannot:can+not can't:can+not cant:can+not won't:will+not wont:will+not shan't:shall+not ain't:is+not
  dont:do+not doesnt:does+not dosent:does+not dosnt:does+not didnt:did+not isnt:is+not arent:are+not wasnt:was+not
  werent:were+not hasnt:has+not havent:have+not hadnt:had+not couldnt:could+not wouldnt:would+not shouldnt:should+not
  mustnt:must+not neednt:need+not im:i+am ive:i+have youre:you+are theyre:they+are theyve:they+have thats:that+is
  theres:there+is whats:what+is let's:let+us 1st:first 2nd:second 3rd:third 4th:fourth 5th:fifth`);
const ENDINGS = wordMap("re:are ve:have ll:will d:would m:am");
const TAKES_IS = wordSet("it that there here what who where how he she");

/** The words that a written word stands for. A possessive ending is dropped. */
export function expandContraction(word: string): string[] {
  const whole = WHOLE.get(word);
  if (whole) return whole.split(" ");
  if (!word.includes("'")) return [word];
  if (word.endsWith("n't") && word.length > 3) return [word.slice(0, -3).replaceAll("'", ""), "not"];
  const [head, ...endings] = word.split("'");
  if (endings[0] === "s") return TAKES_IS.has(head) ? [head, "is"] : [head];
  const expanded = endings.flatMap((ending) => ENDINGS.get(ending) ?? []);
  return expanded.length === endings.length ? [head, ...expanded] : [word.replaceAll("'", "")];
}
