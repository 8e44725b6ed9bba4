import { TaskError } from "../errors.ts";
import type { ExportManifest } from "../model/manifest.ts";
import type { Network } from "../model/network.ts";
import type { WordPieces } from "../model/tokenizer.ts";
import { roundTo, sum } from "../numbers.ts";
import type { Assessment } from "./assessor.ts";
import { ExampleStore } from "./examples/example-store.ts";
import { Explainer } from "./explanation.ts";
import { QuestionCache, readAnswer } from "./open-question.ts";
import { settingsOf } from "./settings.ts";
import type { Grade, Grader, Task } from "./types.ts";
import { type Circumstances, heldToPoints, verdictByModel, verdictByRule } from "./verdicts.ts";
import { WorkBudget } from "./work.ts";

const CHARACTERS_PER_TOKEN = 3;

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
    return (await this.gradeAll(task, [answer], "answer"))[0];
  }

  gradeBatch(task: Task, answers: readonly string[]): Promise<Grade[]> {
    return this.gradeAll(task, answers, "answers");
  }

  async encodeExample(task: Task, answer: string): Promise<Uint8Array> {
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
    const { manifest, aligns } = this.network;
    const settings = settingsOf(task);
    if (task.explain && !aligns) throw new TaskError("explain", `${this.model} aligns no words. Leave explain out.`);
    const question = this.questions.open(task);
    const { assessor } = question;

    const budget = new WorkBudget(manifest.work, assessor.reader, this.workLimitMs);
    const keyPointCharacters = sum(task.keyPoints?.map(({ length }) => length) ?? []);
    // Once the teacher has given some answer full marks, their examples say what earns them.
    const checksPoints =
      aligns && keyPointCharacters > 0 && !task.examples?.some(({ score }) => score === settings.maxScore);
    const answers = texts.map((text) => {
      const answer = readAnswer(question, text);
      budget.spendOnText(field, answer.text.ids.length);
      if (task.explain || checksPoints)
        budget.spendOnExplaining(answer.text.ids.length, keyPointCharacters / CHARACTERS_PER_TOKEN);
      return answer;
    });
    const circumstances: Circumstances = { question, settings };
    if (task.examples?.length) {
      circumstances.marking = await this.examples.marking(question, task.examples, settings.maxScore, budget);
    }

    const explainer = new Explainer(assessor, task);
    const grades: Grade[] = [];
    for (const answer of answers) {
      let assessment: Assessment | undefined;
      let verdict = verdictByRule(answer, circumstances);
      if (!verdict) {
        assessment = await assessor.assess(answer.text);
        verdict = verdictByModel(answer, assessment, circumstances, manifest.calibration);
        if (checksPoints && verdict.score === settings.maxScore)
          verdict = heldToPoints(verdict, await explainer.points(assessment));
      }
      const confidence = roundTo(verdict.confidence, 3);
      grades.push({
        score: verdict.score,
        maxScore: settings.maxScore,
        expected: Number((verdict.share * settings.maxScore).toPrecision(12)),
        confidence,
        needsReview: verdict.isDoubtful || confidence < settings.reviewBelow,
        flags: verdict.flags,
        model: this.model,
        ...(task.explain && (await explainer.explain(assessment ?? (await assessor.assess(answer.text))))),
      });
    }
    return grades;
  }
}
