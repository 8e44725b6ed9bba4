import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PACKAGE_ROOT, SAMPLE_COURSE } from "../../node/paths.ts";
import { readTableQuestions } from "../../node/read-table.ts";
import type { ImportedAnswer } from "../../shared/api/answers.ts";
import type { QuestionInput } from "../../shared/api/questions.ts";

export const SAMPLE_QUIZ_PAGE: string = join(PACKAGE_ROOT, "examples", "quiz.html");

/** Once for each database, so that what a teacher edits or deletes stays so. */
export async function seedSampleQuiz(url: string, apiKey: string, databaseFolder: string): Promise<void> {
  const seeded = join(databaseFolder, "seeded");
  if (existsSync(seeded)) return;
  const send = async (method: string, path: string, body: QuestionInput | { answers: ImportedAnswer[] }) => {
    // The port is open already. While workerd is busy with a long request, it may drop a kept-alive connection of ours.
    const headers = { Authorization: `Bearer ${apiKey}`, "Content-Type": "application/json", Connection: "close" };
    const reply = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`Seeding ${path} failed: ${text}`);
  };

  for (const { id, answers, group, ...task } of await readTableQuestions(SAMPLE_COURSE)) {
    const path = `/v1/questions/sample-${id}`;
    // The score alone: these key points were written for a marker, and would give the answer away.
    await send("PUT", path, { ...task, quiz: "sample", access: "open", reveal: "score", showProvisional: true });
    // Without the table's scores: a model gave them, and here they would pass for a teacher's, in exports too.
    const unmarked = answers.map(({ row, answer }, i) => ({
      rowId: String(row),
      student: `student-${String(i + 1).padStart(2, "0")}`,
      answer,
    }));
    await send("POST", `${path}/import`, { answers: unmarked });
  }
  await writeFile(seeded, "");
}
