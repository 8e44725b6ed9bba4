import { TaskError } from "../errors.ts";
import type { ExportManifest } from "../runtime/manifest.ts";
import type { Network } from "../runtime/network.ts";
import type { WordPieces } from "../runtime/tokenizer.ts";
import { checkShape, checkText, checkTexts } from "./check-shape.ts";
import { readInGroups } from "./compare/answer-groups.ts";
import type { Assessment } from "./compare/assessor.ts";
import { QuestionCache, readAnswer } from "./compare/open-question.ts";
import { RubricVerdicts } from "./decide/by-rubric.ts";
import { Opinions } from "./decide/opinion.ts";
import { type InDoubt, secondOpinions } from "./decide/second-opinion.ts";
import {
  doubtIfPointMissing,
  gradeOf,
  type Verdict,
  verdictByModel,
  verdictByRule,
  withFlag,
} from "./decide/verdicts.ts";
import { ExampleStore } from "./examples/example-store.ts";
import { NEAREST } from "./examples/marked-set.ts";
import { profileOfAnswer } from "./examples/profile.ts";
import { Explainer } from "./explain/explanation.ts";
import { createVerdictCache } from "./judge/docket.ts";
import type { JudgeOptions } from "./judge/judge.ts";
import type { LocalJudgeSource } from "./judge/local-judge.ts";
import { Panel } from "./judge/panel.ts";
import { type Candidate, createSeenCache, ItemFinder } from "./rubric/item-finder.ts";
import { withRubricDefaults } from "./rubric/rubric-task.ts";
import { isByMeaning, itemsOf } from "./rubric/scheme/items.ts";
import { settingsOf } from "./settings.ts";
import type { Grade, Grader, Task } from "./types.ts";
import { graderVersion } from "./version.ts";
import { WorkBudget } from "./work.ts";

/** The one grader, of the worker and the commands alike. `gradeAll` is an answer's way from request to mark. */
export class Pipeline implements Grader {
  readonly manifest: ExportManifest;
  readonly model: string;
  readonly judgedModel?: string;
  private readonly questions: QuestionCache;
  private readonly examples: ExampleStore;
  private readonly verdicts = createVerdictCache();
  private readonly seen = createSeenCache();

  constructor(
    private readonly network: Network,
    pieces: WordPieces,
    private readonly workLimitMs: number,
    private readonly judge?: LocalJudgeSource,
  ) {
    this.manifest = network.manifest;
    this.model = graderVersion(this.manifest);
    this.judgedModel = judge && `${this.model}+${judge.manifest.model}`;
    this.questions = new QuestionCache(network, pieces);
    this.examples = new ExampleStore(this.model);
  }

  async grade(task: Task, answer: string, judges: JudgeOptions = {}): Promise<Grade> {
    checkText("answer", answer);
    return (await this.gradeAll(task, [answer], "answer", judges))[0];
  }

  async gradeBatch(task: Task, answers: readonly string[], judges: JudgeOptions = {}): Promise<Grade[]> {
    checkTexts("answers", answers);
    return this.gradeAll(task, answers, "answers", judges);
  }

  private async gradeAll(sent: Task, texts: readonly string[], field: string, judges: JudgeOptions): Promise<Grade[]> {
    // 1. Check the task, read its question and references, and call the judges that it asks for.
    checkShape(sent);
    const task = withRubricDefaults(sent);
    const { manifest, aligns } = this.network;
    const settings = settingsOf(task);
    if (task.explain && !aligns) throw new TaskError("explain", `${this.model} aligns no words. Leave explain out.`);
    const question = this.questions.open(task);
    const { reader } = question.assessor;
    const explainer = new Explainer(question.assessor, task, manifest.maxTokens);
    const checksPoints = aligns && Boolean(task.keyPoints?.length) && !settings.hasFullMarks && !task.rubric;
    const asked = await Panel.open(task, this.judge, this.verdicts, judges);
    // Rules alone decide a rubric of exact texts and numbers.
    const panel = !task.rubric || itemsOf(task.rubric).some(isByMeaning) ? asked : undefined;
    const finder = task.rubric && new ItemFinder(task.rubric, task, question, panel, this.seen);

    // 2. Read and screen every answer and example, and refuse too much work before any is done.
    const budget = new WorkBudget(manifest, reader, this.workLimitMs);
    const groups = readInGroups(question, texts, ({ text, sent: { length } }) => {
      budget.spendOnText(field, text.ids.length);
      if (task.explain || checksPoints) budget.spendOnPoints(field, text, explainer.keyPoints?.joined);
      if (task.explain) budget.spendOnAlignment(text.ids.length);
      if (finder) budget.spendOnItems(field, { tokens: text.ids.length, characters: length }, finder.size);
    });
    if (panel && judges.allowanceMs === undefined) {
      const costOf = (text: string): number => panel.costOf(text) + (finder?.costOf(text) ?? 0);
      budget.spendOnJudge(field, texts, task.examples ?? [], NEAREST, costOf);
    }
    const marking = task.examples?.length
      ? await this.examples.marking(question, task.examples, settings.maxScore, budget)
      : undefined;
    if (finder && marking) {
      const sizes = marking.examples.map(({ answer, tokens }) => ({ tokens, characters: answer.length }));
      for (const size of sizes.sort((a, b) => b.characters - a.characters).slice(0, NEAREST * texts.length))
        budget.spendOnItems("examples", size, finder.size);
    }
    const open = { question, settings, marking };
    const byRubric = finder && new RubricVerdicts(finder, open, sent);
    const opinions = new Opinions(manifest.calibration, this.judge?.manifest, reader.references, settings.strictness);
    const withPointsChecked = async (verdict: Verdict, assessment: Assessment): Promise<Verdict> =>
      checksPoints && verdict.score === settings.maxScore
        ? doubtIfPointMissing(verdict, await explainer.points(assessment))
        : verdict;

    const grades: Grade[] = [];
    for (const group of groups) {
      // 3. Settle what needs no model: a marked text, a reference, or no answer at all.
      const answers = group();
      const verdicts = new Map(
        answers.map((answer) => [answer, byRubric ? byRubric.settled(answer) : verdictByRule(answer, open)]),
      );

      // 4. The first pass: compare the rest with the references, and find the examples that are nearest to each.
      const compared = answers.filter((answer) => task.explain || !verdicts.get(answer));
      const assessments =
        compared.length > 0 ? await question.assessor.assessAll(compared.map(({ text }) => text)) : [];
      const candidates = compared.flatMap((answer, at): Candidate[] => {
        if (verdicts.get(answer)) return [];
        const assessment = assessments[at];
        if (!marking?.set.size) return [{ answer, assessment }];
        return [{ answer, assessment, near: marking.set.around(profileOfAnswer(assessment, reader.questionStems)) }];
      });

      // 5. The local judge reads them, and those examples.
      const toRead = candidates.flatMap(({ answer, near }) => [
        answer.sent,
        ...(near?.nearest.map((each) => each.answer) ?? []),
      ]);
      const readings = await panel?.read(toRead);
      await finder?.hear(toRead);

      // 6. Turn the merits into a probability for each mark, or for each item of a rubric, moved by the examples;
      // decide the mark and its confidence.
      const inDoubt: InDoubt[] = [];
      for (const candidate of candidates) {
        const { answer, assessment, near } = candidate;
        const opinion = opinions.of(answer.sent, assessment.merit, byRubric ? undefined : near, readings);
        const verdict = byRubric
          ? await byRubric.of(candidate, opinions.forItems(readings))
          : await withPointsChecked(verdictByModel(answer, assessment, opinion, open), assessment);
        verdicts.set(answer, verdict);
        if (verdict.confidence < settings.reviewBelow && !verdict.awaitsJudge && !marking?.scores.has(answer.key))
          inDoubt.push({ ...candidate, opinion, verdict });
      }

      // 7. The remote judge reads what is still in doubt.
      if (panel?.hasRemote) {
        const revised = await (byRubric?.secondOpinions(panel, inDoubt) ?? secondOpinions(panel, inDoubt, settings));
        for (const [at, { answer, assessment }] of inDoubt.entries())
          verdicts.set(answer, await withPointsChecked(revised[at], assessment));
      }

      // 8. Explain it, if asked.
      for (const answer of answers) {
        let verdict = verdicts.get(answer) as Verdict;
        if (task.explain && explainer.keyPoints?.isCut) verdict = withFlag(verdict, "too_long");
        const explanation = task.explain && (await explainer.explain(assessments[compared.indexOf(answer)]));
        const model = (verdict.judge && this.judgedModel) ?? this.model;
        grades.push(Object.assign(gradeOf(verdict, settings, model), explanation));
      }
    }
    return grades;
  }

  async encodeExample(task: Task, answer: string): Promise<Uint8Array> {
    checkShape(task);
    checkText("answer", answer);
    return this.examples.encode(this.questions.open(withRubricDefaults(task)), answer);
  }

  /** The head's own mark, with no rule or calibration: what the studies report. */
  async headMark(task: Task, answer: string): Promise<number> {
    const question = this.questions.open(task);
    const assessment = await question.assessor.assess(readAnswer(question, answer).text);
    return (await question.assessor.headMark(assessment)) * settingsOf(task).maxScore;
  }

  async release(): Promise<void> {
    await this.network.release();
    await this.judge?.release();
  }
}
