import { quantile } from "../../shared/numbers.ts";
import { TIDES } from "../edge/service.ts";
import { answerNumber } from "./answers.ts";

const SIZES = { small: 1000, large: 10_000 };
const CHUNK = 200;
const ROUNDS = 100;

/** Times a question with 10,000 answers and 2,000 marks against one with a tenth of each, then regrades it. */
export async function largeBesideSmall(teacher) {
  for (const [id, size] of Object.entries(SIZES)) await fill(teacher, id, size);
  let fresh = SIZES.large;
  const firstPage = (query) => (id) => teacher.listAnswers(id, query).next();
  const checks = [
    await compare("a submission", (id) => teacher.submitAnswer(id, answerNumber(fresh++))),
    await compare("a page of 100 answers", firstPage({})),
    await compare("a page of 100 marked answers", firstPage({ status: "final" })),
  ];

  await teacher.putQuestion("large", { ...TIDES, strictness: "strict" });
  const start = performance.now();
  let progress = await teacher.startRegrade("large");
  while (progress.status === "running") {
    await new Promise((resolve) => setTimeout(resolve, 500));
    progress = await teacher.getRegrade("large");
  }
  const seconds = ((performance.now() - start) / 1000).toFixed(0);
  const { answers, marked, stale } = (await teacher.getQuestion("large")).counts;
  const holds = stale === 0 && progress.done === answers - marked;
  return [
    ...checks,
    [holds, `a regrade of ${progress.done} answers beside ${marked} marks took ${seconds} s and left ${stale} stale`],
  ];
}

async function fill(teacher, id, size) {
  await teacher.putQuestion(id, { ...TIDES, access: "open" });
  for (let first = 0; first < size; first += CHUNK) {
    const rows = Array.from({ length: CHUNK }, (_, i) => {
      const number = first + i;
      return { rowId: `${number}`, answer: answerNumber(number), score: number % 5 === 0 ? number % 6 : undefined };
    });
    await teacher.importAnswers(id, rows);
  }
}

/** In turns, so that whatever else the machine does slows both alike. */
async function compare(name, work) {
  const times = { small: [], large: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const id of Object.keys(times)) {
      const start = performance.now();
      await work(id);
      times[id].push(performance.now() - start);
    }
  }
  const [small, large] = [quantile(times.small, 0.5), quantile(times.large, 0.5)];
  const figures = `${small.toFixed(1)} ms at 1,000 answers, ${large.toFixed(1)} ms at 10,000`;
  return [large <= 2 * small, `${name}: median ${figures} (${(large / small).toFixed(2)}×)`];
}
