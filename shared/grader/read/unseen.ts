import { EQUATION_IMAGE } from "./markup.ts";

const FILE = String.raw`\.(?:pdf|docx?|odt|rtf|pages|pptx?|xlsx?|zip|png|jpe?g|gif|webp|heic|bmp|tiff?|svg|mp[34]|m4a|mov|wav|ogg|webm)`;

/** What stands in a text for something that is not in it. */
const PLACEHOLDER = new RegExp(
  [
    // From an editor: a picture, a recording, or a link to an uploaded file.
    String.raw`<(?:img|source|embed|iframe|object)\s[^<>]*=[^<>]*>|<(?:video|audio|svg)\s[^<>]*>|</(?:video|audio|svg|iframe|object)>`,
    String.raw`<a\s[^<>]{0,500}(?:/files/|pluginfile)[^<>]*>[^<>]*</a>`,
    String.raw`!\[[^[\]]*\]\([^()]*\)|\ufffc`,
    // From Moodle's report, in any language: "Attachments: scan.pdf (41.2 KB)", and "[scan.png]".
    String.raw`(?:(?<![\p{L}])\p{L}{1,30}(?: \p{Ll}{1,20})? ?: [^:()\n]{0,200}|(?<![^\s,])[^\s,]{1,200})\.\w{1,5} \(\d[\d.,]*\s?(?:[kmg][bo]|bytes|octets)\),?`,
    String.raw`\[(?:picture|image|[^[\]]{1,200}${FILE})\]`,
    // From a form: where the upload is kept.
    String.raw`https://(?:drive\.google|docs\.google|[\w-]{1,63}\.sharepoint|www\.dropbox)\.com/\S+`,
    // A whole cell that is a spreadsheet's error, its picture formula, or a file's name.
    String.raw`^\s*(?:#(?:NAME\?|N/A|(?:VALUE|REF|DIV/0|NUM|NULL|SPILL|CALC|ERROR|UNKNOWN)!)|Err:5\d\d|=[\w.]*(?:IMAGE|DISPIMG)\(.*|\S{1,200}${FILE})\s*$`,
  ].join("|"),
  "giu",
);

/** The answer with spaces in place of what only a person can look at, so that offsets into it still hold. */
export function withoutUnseen(answer: string): string {
  return answer.replace(PLACEHOLDER, (found) => (EQUATION_IMAGE.test(found) ? found : " ".repeat(found.length)));
}

export function holdsUnseen(answer: string): boolean {
  return withoutUnseen(answer) !== answer;
}
