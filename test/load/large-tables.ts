// Times `grade` on ever larger tables: npx tsx test/load/large-tables.ts
// The sample course is repeated with new students, so the time is mostly reading and writing.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT, SAMPLE_COURSE } from "../../node/paths.ts";
import { readAnswerTable } from "../../shared/tables/read-answer-table.ts";
import { writeCsvFile } from "../../shared/tables/writing/write-csv.ts";
import { writeXlsx } from "../../shared/tables/writing/write-xlsx.ts";

const REPORT_USAGE = 'data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.resourceUsage())))';

const { header, rows } = readAnswerTable({ name: "course.csv", bytes: readFileSync(SAMPLE_COURSE) });
const folder = mkdtempSync(join(tmpdir(), "earthmark-large-"));
try {
  for (const [extension, write] of Object.entries({ csv: writeCsvFile, xlsx: writeXlsx }))
    for (const size of [rows.length, 10_000, 30_000, 100_000]) {
      const body = Array.from({ length: size }, (_, i) =>
        rows[i % rows.length].cells
          .with(header.indexOf("student"), `student-${Math.floor(i / 15)}`)
          .with(header.indexOf("score"), ""),
      );
      const [table, out] = ["in", "out"].map((name) => join(folder, `${name}.${extension}`));
      writeFileSync(table, await write([header, ...body]));
      const command = ["cli/cli.ts", "grade", table, "--judge", "off", "--totals", "--out", out];
      const words = ["--import", "tsx", "--import", REPORT_USAGE, ...command];
      const { status, stdout, stderr } = spawnSync(process.execPath, words, { cwd: PACKAGE_ROOT, encoding: "utf8" });
      if (status !== 0) throw new Error(stderr);
      const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stdout);
      console.log(
        `${extension}, ${size} rows: ${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s of CPU, ${Math.round(maxRSS / 1024)} MiB`,
      );
    }
} finally {
  rmSync(folder, { recursive: true });
}
