import { TaskError } from "../errors.ts";
import type { ExportManifest } from "../runtime/manifest.ts";
import type { Network } from "../runtime/network.ts";
import type { WordPieces } from "../runtime/tokenizer.ts";
import { checkShape, checkText, checkTexts } from "./check-shape.ts";
import { readInGroups } from "./compare/answer-groups.ts";
import { QuestionCache, readAnswer } from "./compare/open-question.ts";
import { calibrated } from "./decide/calibrate.ts";
import { doubtIfPointMissing, gradeOf, verdictByModel, verdictByRule } from "./decide/verdicts.ts";
import { ExampleStore } from "./examples/example-store.ts";
import { profileOfAnswer } from "./examples/profile.ts";
import { adjustToExamples } from "./examples/regression.ts";
import { Explainer } from "./explain/explanation.ts";
import { settingsOf } from "./settings.ts";
import type { Grade, Grader, Task } from "./types.ts";
import { graderVersion } from "./version.ts";
import { WorkBudget } from "./work.ts";

/** The one grader, of the worker and the commands alike. `gradeAll` is an answer's way from request to mark. */
export class Pipeline implements Grader {
  readonly manifest: ExportManifest;
  readonly model: string;
  private readonly questions: QuestionCache;
  private readonly examples: ExampleStore;

  constructor(
    private readonly network: Network,
    pieces: WordPieces,
    private readonly workLimitMs: number,
  ) {
    this.manifest = network.manifest;
    this.model = graderVersion(this.manifest);
    this.questions = new QuestionCache(network, pieces);
    this.examples = new ExampleStore(this.model);
  }

  async grade(task: Task, answer: string): Promise<Grade> {
    checkText("answer", answer);
    return (await this.gradeAll(task, [answer], "answer"))[0];
  }

  async gradeBatch(task: Task, answers: readonly string[]): Promise<Grade[]> {
    checkTexts("answers", answers);
    return this.gradeAll(task, answers, "answers");
  }

  private async gradeAll(task: Task, texts: readonly string[], field: string): Promise<Grade[]> {
    // 1. Check the task, and read its question and references.
    checkShape(task);
    const { manifest, aligns } = this.network;
    const settings = settingsOf(task);
    if (task.explain && !aligns) throw new TaskError("explain", `${this.model} aligns no words. Leave explain out.`);
    const question = this.questions.open(task);
    const { reader } = question.assessor;
    const explainer = new Explainer(question.assessor, task, manifest.maxTokens);
    const checksPoints = aligns && Boolean(task.keyPoints?.length) && !settings.hasFullMarks;

    // 2. Read and screen every answer and example, and refuse too much work before any is done.
    const budget = new WorkBudget(manifest, reader, this.workLimitMs);
    const groups = readInGroups(question, texts, ({ text }) => {
      budget.spendOnText(field, text.ids.length);
      if (task.explain || checksPoints) budget.spendOnPoints(field, text, explainer.keyPoints?.joined);
      if (task.explain) budget.spendOnAlignment(text.ids.length);
    });
    const marking = task.examples?.length
      ? await this.examples.marking(question, task.examples, settings.maxScore, budget)
      : undefined;
    const open = { question, settings, marking };
    const distributionOf = calibrated(manifest.calibration, reader.references, settings.strictness);

    const grades: Grade[] = [];
    for (const group of groups) {
      // 3. Settle what needs no model: a marked text, a reference, or no answer at all.
      const answers = group();
      const settled = answers.map((answer) => verdictByRule(answer, open));

      // 4. Compare the rest with the references, which gives each a merit.
      const compared = answers.filter((_, at) => task.explain || !settled[at]);
      const assessments =
        compared.length > 0 ? await question.assessor.assessAll(compared.map(({ text }) => text)) : [];

      for (const [at, answer] of answers.entries()) {
        const assessment = assessments[compared.indexOf(answer)];
        let verdict = settled[at];
        if (!verdict) {
          // 5. Turn the merit into a probability for each mark, moved by the teacher's examples.
          const { merit } = assessment;
          const near = marking?.set.size && marking.set.around(profileOfAnswer(assessment, reader.questionStems));
          const distribution = near
            ? adjustToExamples(merit, near, distributionOf, manifest.calibration.examples)
            : distributionOf(merit);

          // 6. Decide the mark, and how far to trust it.
          verdict = verdictByModel(answer, assessment, distribution, open);
          if (checksPoints && verdict.score === settings.maxScore)
            verdict = doubtIfPointMissing(verdict, await explainer.points(assessment));
        }

        // 7. Explain it, if asked.
        if (task.explain && explainer.keyPoints?.isCut && !verdict.flags.includes("too_long"))
          verdict = { ...verdict, isDoubtful: true, flags: [...verdict.flags, "too_long"] };
        const explanation = task.explain && (await explainer.explain(assessment));
        grades.push({ ...gradeOf(verdict, settings, this.model), ...explanation });
      }
    }
    return grades;
  }

  async encodeExample(task: Task, answer: string): Promise<Uint8Array> {
    checkShape(task);
    checkText("answer", answer);
    return this.examples.encode(this.questions.open(task), answer);
  }

  /** The head's own mark, with no rule or calibration: what the studies report. */
  async headMark(task: Task, answer: string): Promise<number> {
    const question = this.questions.open(task);
    const { mark } = await question.assessor.assess(readAnswer(question, answer).text);
    return mark * settingsOf(task).maxScore;
  }

  release(): Promise<void> {
    return this.network.release();
  }
}
