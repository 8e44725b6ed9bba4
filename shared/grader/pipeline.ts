import { TaskError } from "../errors.ts";
import { roundTo } from "../numbers.ts";
import type { ExportManifest } from "../runtime/manifest.ts";
import type { Network } from "../runtime/network.ts";
import type { WordPieces } from "../runtime/tokenizer.ts";
import { readInGroups } from "./answer-groups.ts";
import { checkShape, checkText, checkTexts } from "./check-shape.ts";
import { type Circumstances, heldToPoints, type Verdict, verdictByModel, verdictByRule } from "./decide/verdicts.ts";
import { ExampleStore } from "./examples/example-store.ts";
import { Explainer } from "./explain/explanation.ts";
import { QuestionCache, readAnswer } from "./open-question.ts";
import { type Settings, settingsOf } from "./settings.ts";
import type { Grade, Grader, Task } from "./types.ts";
import { WorkBudget } from "./work.ts";

/** Clean → screen → encode → compare → adjust to the marked examples → grade. The worker and the commands all use it. */
export class Pipeline implements Grader {
  readonly model: string;
  private readonly questions: QuestionCache;
  private readonly examples: ExampleStore;

  constructor(
    private readonly network: Network,
    pieces: WordPieces,
    private readonly workLimitMs: number,
  ) {
    this.model = network.manifest.model;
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

  get manifest(): ExportManifest {
    return this.network.manifest;
  }

  release(): Promise<void> {
    return this.network.release();
  }

  private async gradeAll(task: Task, texts: readonly string[], field: string): Promise<Grade[]> {
    checkShape(task);
    const { manifest, aligns } = this.network;
    const settings = settingsOf(task);
    if (task.explain && !aligns) throw new TaskError("explain", `${this.model} aligns no words. Leave explain out.`);
    const question = this.questions.open(task);
    const { assessor } = question;
    const explainer = new Explainer(assessor, task, manifest.maxTokens);
    const checksPoints = aligns && Boolean(task.keyPoints?.length) && !settings.hasFullMarks;

    const budget = new WorkBudget(manifest, assessor.reader, this.workLimitMs);
    const groups = readInGroups(question, texts, ({ text }) => {
      budget.spendOnText(field, text.ids.length);
      if (task.explain || checksPoints) budget.spendOnPoints(field, text, explainer.keyPoints?.joined);
      if (task.explain) budget.spendOnAlignment(text.ids.length);
    });
    const circumstances: Circumstances = { question, settings };
    if (task.examples?.length) {
      circumstances.marking = await this.examples.marking(question, task.examples, settings.maxScore, budget);
    }

    const grades: Grade[] = [];
    for (const group of groups) {
      const answers = group();
      const byRule = answers.map((answer) => verdictByRule(answer, circumstances));
      const forModel = answers.filter((_, at) => task.explain || !byRule[at]);
      const assessments = forModel.length > 0 ? await assessor.assessAll(forModel.map(({ text }) => text)) : [];
      for (const [at, answer] of answers.entries()) {
        const assessment = assessments[forModel.indexOf(answer)];
        let verdict = byRule[at];
        if (!verdict) {
          verdict = verdictByModel(answer, assessment, circumstances, manifest.calibration);
          if (checksPoints && verdict.score === settings.maxScore)
            verdict = heldToPoints(verdict, await explainer.points(assessment));
        }
        if (task.explain && explainer.keyPoints?.isCut && !verdict.flags.includes("too_long")) {
          verdict = { ...verdict, isDoubtful: true, flags: [...verdict.flags, "too_long"] };
        }
        grades.push({ ...this.gradeOf(verdict, settings), ...(task.explain && (await explainer.explain(assessment))) });
      }
    }
    return grades;
  }

  private gradeOf(verdict: Verdict, { maxScore, reviewBelow }: Settings): Grade {
    const confidence = roundTo(verdict.confidence, 3);
    return {
      score: verdict.score,
      maxScore,
      expected: Number((verdict.share * maxScore).toPrecision(12)),
      confidence,
      needsReview: verdict.isDoubtful || confidence < reviewBelow,
      flags: verdict.flags,
      model: this.model,
    };
  }
}
