import { pick, seededRandom } from "../../shared/random.ts";
import { GOOD, WRONG } from "../edge/service.ts";

const WORDS = `${GOOD} ${WRONG} sun earth sea rises falls because when closer side spins`
  .replaceAll(".", "")
  .split(" ");

/** Some 15 words, different for each number. */
export function answerNumber(number) {
  const random = seededRandom(number);
  return `${Array.from({ length: 8 + random() * 14 }, () => pick(WORDS, random)).join(" ")} ${number}.`;
}
