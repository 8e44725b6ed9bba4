import type { Word } from "../../words.ts";

/** Pairs of alleles, also on X chromosomes. "II", "WW", "mm" and "cc" are nearly always something else. */
const GENOTYPE = /^(?!(?:ii|ww|mm|cc)$)(?:(?:([a-z])\1){1,4}|x([a-z])x\2|x[a-z]y)$/;
/** One element with a small second letter, and two with a capital. */
const ELEMENT_OR_COMPOUND = /^(?:co|cs|cn|hf|ni|pb|po|si|sn)$/;
/** Milli or mega; bits or bytes. */
const PREFIXED_UNIT = /^(?:m(?:[wvjnω]|wh|ev|pa|hz)|[kmgt]b)$/;
const ACCENT = /[À-ž]|\p{M}/u;

export function isGenotype({ text }: Word): boolean {
  return GENOTYPE.test(text);
}

/** Notes names and accents, and keeps the capitals of the few words whose meaning hangs on them. */
export function readCapitals(words: readonly Word[], raw: string): void {
  const hasAccents = ACCENT.test(raw);
  words.forEach((word, i) => {
    const { text, kind, start, end } = word;
    if (kind !== "word") return;
    if (raw[start] >= "A" && raw[start] <= "Z" && i > 0 && words[i - 1].kind !== "punctuation") word.isName = true;
    if (hasAccents && ACCENT.test(raw.slice(start, end))) word.isAccented = true;
    const isUnit = words[i - 1]?.kind === "number" && PREFIXED_UNIT.test(text);
    if (!isUnit && !isGenotype(word) && !ELEMENT_OR_COMPOUND.test(text)) return;
    const written = raw
      .slice(start, end)
      .replace(/<[^>]*>|&#?\w+;|\P{L}/gu, "")
      .normalize("NFKC");
    if (written === text || written.toLowerCase() !== text) return;
    // Of a unit only one letter tells: the M of "MHz", the B of "kB".
    if (isUnit) word.cased = text.endsWith("b") ? text[0] + written[1] : written[0] + text.slice(1);
    else word.cased = written.replace(/(.)\1/gi, (alleles) => [...alleles].sort().join(""));
  });
}
