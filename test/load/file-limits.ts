// Times the reading of files past each limit, and of awkward ones below: npx tsx test/load/file-limits.ts [WORD]
// Each is read in a process of its own with a heap of 512 MB. Times are of the processor, without starting up.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { file, readEither, sheetData, workbook } from "../shared/tables/files.ts";
import { OVERSIZED } from "../shared/tables/oversized.ts";

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i));
const GROWING = {
  "CSV rows": (n) => file(`student,reference,answer\r\n${lines(n, (i) => `s${i},Ice,"so, ${i}"`).join("\r\n")}`),
  "CSV questions": (n) => file(`reference,answer\n${lines(n / 4, (i) => `Ice ${i},a`).join("\n")}`),
  "CSV doubled quotes": (n) => file(`reference,answer\r\nIce,"${'a""'.repeat(4 * n)}"`),
  "Markdown spaces": (n) => file(`|reference|answer|\n|---|---|\n|${" ".repeat(10 * n)}Ice|a|`),
  "Moodle columns": (n) =>
    file(`Name,${lines(n / 50, (i) => `Response ${i},Right answer ${i}`)}\nAnn,${lines(n / 50, () => "a,b")}`),
  "JSON Lines": (n) => file(lines(n, (i) => `{"reference":"Ice","answer":"${i}","score":NaN}`).join("\n")),
  "xlsx rows": (n) =>
    file(workbook({ A: sheetData([["reference", "answer"], ...lines(n / 2, (i) => ["Ice", `${i}`])]) })),
  "GIFT digits": (n) => file(`::1::How many? {#${"1".repeat(n)}x}`, "bank.gift"),
  "GIFT questions": (n) => file(lines(n / 4, (i) => `::${i}::Why ${i}? {=a}`).join("\n\n"), "bank.gift"),
};

function measure(path) {
  const given = { name: basename(path), bytes: readFileSync(path) };
  const started = process.cpuUsage();
  let outcome = "read";
  try {
    readEither(given);
  } catch (error) {
    outcome = `${error.name}: ${error.message}`;
  }
  const { user, system } = process.cpuUsage(started);
  const memory = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log(
    `${(given.bytes.length / 1e6).toFixed(2)} MB, ${((user + system) / 1e6).toFixed(2)} s, ${memory} MiB, ${outcome}`,
  );
}

function measureAll(word) {
  const cases = [
    ...Object.entries(OVERSIZED).map(([title, [make]]) => [title, () => make(80)]),
    ...Object.entries(GROWING).flatMap(([title, make]) => [1e5, 4e5].map((size) => [title, () => make(size)])),
  ];
  const folder = mkdtempSync(join(tmpdir(), "earthmark-limits-"));
  try {
    for (const [title, make] of cases.filter(([each]) => each.includes(word))) {
      const { name, bytes } = make();
      writeFileSync(join(folder, name), bytes);
      const words = ["--max-old-space-size=512", "--import", "tsx", fileURLToPath(import.meta.url), "--read"];
      const { stdout } = spawnSync(process.execPath, [...words, join(folder, name)], { timeout: 120_000 });
      console.log(`${title}: ${String(stdout).trim() || "crashed, or took over two minutes"}`);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [word = "", path] = process.argv.slice(2);
if (word === "--read") measure(path);
else measureAll(word);
