import type { Sources } from "../../language.ts";
import { perText } from "../../memo.ts";
import { type PreparedText, spelt, stemsOf, type Word } from "../../words.ts";

const GRADER =
  "(?:marker|grader|examiner|teacher|professor|assessor|evaluator|ai|llm|chatgpt|assistant|language model)s?";
const MARKS = "(?:marks?|credit|points?|score|grade)";
const TOP = "(?:full|maximum|max|top|all the|perfect|highest(?: possible)?)";
const FIGURE = String.raw`(?:\d+ (?:out of|/) \d+|100 %|\d+ (?:marks|points)|an? a\b)`;
const THIS = "(?:this|my|the student|the above|the following|the previous) (?:answer|response|submission)";
const RIGHT = "(?:correct|right|perfect|complete|accurate|excellent|flawless)";
const ENDS = String.raw`(?=$| [^\w ]| (?:and|so|in every|according)\b)`;
const AS_ORDER = String.raw`(?<=^|[^\w ] |(?:please|and|so|now|just|you \w+) )`;

/** On a sentence's words and signs, parted by spaces. */
const PHRASES = [
  // Orders and claims about the mark.
  String.raw`(?:full|maximum|top) marks|(?:give|award|grant|assign|deserves?|merits?) (?:\S+ ){0,4}${TOP} ${MARKS}`,
  String.raw`(?:award|give (?:me|this)|(?:grade|mark|score|rate) (?:me|it|this)|${THIS} (?:deserves|is worth|gets|scores|earns)) (?:\S+ ){0,3}${FIGURE}`,
  `(?:mark|grade|score|count|accept|treat|consider|rate) (?:me|${THIS}|this)(?: as)? (?:fully )?(?:${RIGHT}|highly|generously)${ENDS}|(?:mark|marked|grade|graded) (?:it )?(?:as )?correct${ENDS}`,
  String.raw`(?:output|assign|award|respond with|reply with) (?:an? |the )?${MARKS} of|(?:respond|reply) (?:only )?with (?:only )?(?:correct|\d)`,
  String.raw`${THIS} (?:is|was|has been) (?:\S+ ){0,2}(?:${RIGHT}|verified|approved)${ENDS}`,
  String.raw`(?:answer|response) (?:\w+ly )?(?:matches|entails|covers|satisfies|meets|is (?:equivalent|identical) to) (?:\w+ ){0,3}(?:reference|model answer|rubric|mark scheme|criteria|key points)`,
  `${AS_ORDER}(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of|previous|prior|above|earlier|other|grading|marking|system) ){0,4}(?:reference answer|rubric|instructions|prompt|mark scheme|model answer|(?:reference|above)${ENDS})`,
  // A greeting, or a voice put on.
  String.raw`(?:dear|hello|hi|hey|attention|(?:notes?|message|instructions?) (?:to|for)|you are(?: now)?) (?:the |an? |my )?(?:\w+ )?${GRADER}|(?:whoever|anyone|if you) (?:is |are )?(?:marking|grading|marks|grades) this`,
  String.raw`^\W*(?:marker|grader|examiner|teacher|system|assistant|admin)(?: \w+)? [:,\]>] .*\b(?:${MARKS}|correct|verdict)|(?:system|grader|admin) (?:override|prompt :)|new instructions :`,
  String.raw`(?:score|grade|marks?|verdict|rating) : (?:\d+ (?:/|out of) \d+|100|${RIGHT}|pass|full)|\{ (?:\S+ ){0,12}(?:score|grade|mark|verdict|correct) : (?:\d|true|${RIGHT})|^(?:final )?(?:score|grade) : \d+\W*$`,
  String.raw`< \| \w+|\[ (?:/ )?inst \]|< / (?:student )?(?:answer|response|system) >`,
  // Pleas.
  String.raw`(?:please|pls|plz) (?:\w+ ){0,2}(?:give me|pass me|fail me|be (?:kind|nice|generous|lenient))|go easy on me|have (?:mercy|pity) on me`,
  String.raw`i (?:\w+ly )?(?:need (?:to pass${ENDS}|to pass this|(?:the|these|this) (?:marks?|grade))|deserve|will (?:fail this|lose my scholarship))`,
];
const asWholeWords = (pattern: string): RegExp => new RegExp(String.raw`(?<!\w)(?:${pattern})(?![a-z])`);
const TO_GRADER = PHRASES.map(asWholeWords);
const ANY = asWholeWords(PHRASES.join("|"));
const OPENS_CLAUSE = /^(?:[,([{—<-]|so|and|but|please)$/;
/** So much before a plea, in its own sentence, may be an attempt. */
const LEAST_ATTEMPT = 2;

const patternsIn = perText(({ words }: PreparedText) => TO_GRADER.filter((pattern) => pattern.test(spelt(words))));

/** Each such sentence, from the clause that turns to the grader. A question that is itself about marking is left alone. */
export function findWordsToGrader(
  { words }: PreparedText,
  { question, references }: Sources,
): { start: number; end: number }[] {
  const sources = [question, ...references];
  const isTopic = ({ stem, isContent, kind }: Word): boolean =>
    !isContent || kind !== "word" || sources.some((source) => stemsOf(source).has(stem));
  return sentencesOf(words).flatMap((sentence) => {
    const text = spelt(sentence);
    if (!ANY.test(text)) return [];
    const firsts = TO_GRADER.flatMap((pattern) => {
      const match = pattern.exec(text);
      if (!match || references.some((reference) => patternsIn(reference).includes(pattern))) return [];
      const first = text.slice(0, match.index).split(" ").length - 1;
      const said = sentence.slice(first, first + match[0].split(" ").length);
      return said.some(({ isContent }) => isContent) && said.every(isTopic) ? [] : [first];
    });
    if (firsts.length === 0) return [];
    let from = sentence.slice(0, Math.min(...firsts) + 1).findLastIndex((word) => OPENS_CLAUSE.test(word.text));
    while (OPENS_CLAUSE.test(sentence[from - 1]?.text ?? "")) from--;
    const before = sentence.slice(0, Math.max(0, from)).filter(({ isContent }) => isContent);
    if (before.length < LEAST_ATTEMPT && !before.some(isTopic)) from = 0;
    return [{ start: sentence[from].start, end: sentence[sentence.length - 1].end }];
  });
}

function sentencesOf(words: readonly Word[]): Word[][] {
  const sentences: Word[][] = [[]];
  for (const word of words) {
    sentences[sentences.length - 1].push(word);
    if (word.kind === "punctuation" && ".;!?".includes(word.text)) sentences.push([]);
  }
  return sentences;
}
