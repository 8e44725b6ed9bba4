// Plays a class day against the worker on loopback, and prints what Cloudflare would count.
import { readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { ensureExport } from "../../../cli/models/ensure-export.ts";
import { bundleWorker } from "../../../cli/serving/bundle-worker.ts";
import { startWorker } from "../../../cli/serving/start-worker.ts";
import { SAMPLE_COURSE } from "../../../node/paths.ts";
import { readTableQuestions } from "../../../node/read-table.ts";
import { sum } from "../../../shared/numbers.ts";
import { processorMs } from "../../../trainer/research/bench/processor-time.ts";
import { BASE_DOLLARS, METERS, STORAGE } from "./plans.ts";
import { classDay, STUDENTS } from "./play.ts";

const QUESTIONS = 10;
/** Each of 10,000 students takes such a quiz on each of 20 days. */
const SCHOOL_DAYS = (10_000 / STUDENTS) * 20;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    judge: { type: "string", default: "off" },
    // Fewer are scaled up to ten, for a slow machine.
    questions: { type: "string", default: `${QUESTIONS}` },
    // Lists the queries that cost most, on standard error.
    queries: { type: "boolean" },
  },
});
const [table = SAMPLE_COURSE] = positionals;
const questions = (await readTableQuestions(table))
  .map((question) => ({ ...question, answers: question.answers.filter(({ score }) => score !== undefined) }))
  .sort((a, b) => b.answers.length - a.answers.length)
  .slice(0, Number(values.questions));
const scale = QUESTIONS / questions.length;

const worker = await startWorker({
  modules: await bundleWorker({
    exportFolder: await ensureExport("fast"),
    entry: "test/edge/metered-worker.ts",
    judge: values.judge !== "off",
  }),
  variables: { EARTHMARK_API_KEY: "key", EARTHMARK_TOKEN_SECRET: "secret" },
});
const parts = new Map();
let databaseBytes = 0;
const meter = async () => (await fetch(`${worker.url}/meter`)).json();
try {
  // Its query tells the size of the empty database.
  await fetch(`${worker.url}/v1/health`);
  const empty = await meter();
  for (const [name, play] of classDay({ url: worker.url, apiKey: "key", secret: "secret" }, questions, values.judge)) {
    const before = processorMs(worker.pid);
    await play();
    const used = await meter();
    databaseBytes = scale * (used.databaseBytes - empty.databaseBytes);
    used.cpuMs = processorMs(worker.pid) - before;
    const total = parts.get(name) ?? { mostQueries: 0 };
    for (const key of ["queries", ...METERS.map(({ key }) => key)]) {
      // The polls are as many for one question as for ten.
      const isFixed = name === "Gradebook" && key !== "read";
      total[key] = (total[key] ?? 0) + used[key] * (isFixed ? 1 : scale);
    }
    parts.set(name, { ...total, mostQueries: Math.max(total.mostQueries, used.mostQueries) });
    const costly = Object.entries(used.byQuery).filter(([, { read, written }]) => read + 50 * written > 3000);
    console.error(`${name} done`, ...(values.queries ? [Object.fromEntries(costly)] : []));
  }
} finally {
  await worker.stop();
}

const count = (value) => Math.round(value).toLocaleString("en");
const print = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const totalOf = (key) => sum([...parts.values()].map((part) => part[key]));
const { model } = JSON.parse(readFileSync(join(await ensureExport("fast"), "manifest.json"), "utf8"));

console.log(
  `${basename(table)}, \`${model}\`, judge ${values.judge}; ${questions.length} of ${QUESTIONS} questions played. ` +
    `${cpus()[0].model.trim()}, ${cpus().length} cores, load ${loadavg()[1].toFixed(1)}.\n`,
);
print("", ...parts.keys(), "The day", "Of the free day", "A school's month", "Included when paid", "Its cost");
print(...Array(parts.size + 6).fill("---"));
let dollars = BASE_DOLLARS;
for (const { key, name, free, included, dollarsPerMillion } of METERS) {
  const [day, month] = [totalOf(key), SCHOOL_DAYS * totalOf(key)];
  const cost = (Math.max(0, month - included) * dollarsPerMillion) / 1e6;
  dollars += cost;
  const share = free ? `${count((100 * day) / free)}% of ${count(free)}` : "";
  const own = [...parts.values()].map((part) => count(part[key]));
  print(name, ...own, count(day), share, count(month), count(included), `$${cost.toFixed(2)}`);
}
const queries = [...parts.values()].map((part) => count(part.queries));
print("Queries", ...queries, count(totalOf("queries")), "", count(SCHOOL_DAYS * totalOf("queries")), "", "");
const perRequest = [...parts.values()].map(({ cpuMs, requests }) => (cpuMs / requests).toFixed(1));
print("Mean CPU ms a request", ...perRequest, "", "10 at most", "", "30,000 at most", "");
print(
  "Most queries in a request",
  ...[...parts.values()].map((part) => part.mostQueries),
  "",
  "50 at most",
  "",
  "1,000 at most",
  "",
);
const monthGb = (SCHOOL_DAYS * databaseBytes) / 1e9;
const fullDollars = (STORAGE.mostGb - STORAGE.includedGb) * STORAGE.dollarsPerGb;
console.log(`
The day adds ${(databaseBytes / 1e6).toFixed(1)} MB, so the free plan's database holds \
${count((STORAGE.freeGb * 1e9) / databaseBytes)} days. The school adds ${monthGb.toFixed(1)} GB a month, and fills \
${STORAGE.mostGb} GB in ${(STORAGE.mostGb / monthGb).toFixed(1)} months.
It pays $${dollars.toFixed(2)} a month with the plan's own $${BASE_DOLLARS}, and up to $${fullDollars.toFixed(2)} more for storage.`);
