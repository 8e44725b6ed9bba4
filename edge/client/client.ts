import type {
  Answer,
  AnswersQuery,
  ExportQuery,
  ImportedAnswer,
  MarkChange,
  MarkOptions,
} from "../../shared/api/answers.ts";
import type { IfRevisionQuery, Page } from "../../shared/api/fields.ts";
import type { Changes, ChangesQuery, GradebookQuery, Total } from "../../shared/api/gradebook.ts";
import type { BatchRequest, GradeRequest, Health } from "../../shared/api/grading.ts";
import type { MarkEvent, StudentAnswersQuery } from "../../shared/api/history.ts";
import type { Judges } from "../../shared/api/judges.ts";
import type { Caller, CourseKey, KeyRequest, NewKey } from "../../shared/api/keys.ts";
import type { Link, LinksRequest } from "../../shared/api/links.ts";
import type { ContextRequest, Platform, PlatformInput, Scores } from "../../shared/api/platforms.ts";
import type {
  Question,
  QuestionInput,
  QuestionsQuery,
  Quiz,
  QuizChange,
  Regrade,
  RegradeQuery,
} from "../../shared/api/questions.ts";
import type { SpotCheck, SpotCheckQuery } from "../../shared/api/spot-check.ts";
import type { Grade } from "../../shared/grader/types.ts";
import { newIdempotencyKey, route, StudentClient } from "./student-client.ts";
import { type Call, send } from "./transport.ts";

/**
 * Every route, by its `operationId`. A list is walked with `for await`, which fetches page after page.
 * @example const earthmark = new EarthmarkClient({ url: "https://grader.example", apiKey });
 */
export class EarthmarkClient extends StudentClient {
  /** @example const { model } = await earthmark.health(); */
  health(): Promise<Health> {
    return this.call({ method: "GET", path: "/v1/health" });
  }

  /** @example const { score } = await earthmark.grade({ references: ["The moon pulls the sea."], answer: "Wind." }); */
  grade(body: GradeRequest): Promise<Grade> {
    return this.call({ method: "POST", path: "/v1/grade", body });
  }

  /** @example await earthmark.gradeBatch({ references: ["The moon pulls the sea."], answers: ["Wind.", "The moon."] }); */
  async gradeBatch(body: BatchRequest): Promise<Grade[]> {
    return (await this.call<{ results: Grade[] }>({ method: "POST", path: "/v1/grade/batch", body })).results;
  }

  /** @example const { remote } = await earthmark.getJudges(); */
  getJudges(): Promise<Judges> {
    return this.call({ method: "GET", path: "/v1/judges" });
  }

  /** @example await earthmark.putQuestion("tides", { references: ["The moon pulls the sea."], access: "token" }); */
  putQuestion(id: string, body: QuestionInput): Promise<Question> {
    return this.call({ method: "PUT", path: route`/v1/questions/${id}`, body });
  }

  /** @example const { counts } = await earthmark.getQuestion("tides"); */
  getQuestion(id: string): Promise<Question> {
    return this.call({ method: "GET", path: route`/v1/questions/${id}` });
  }

  /** @example for await (const { id } of earthmark.listQuestions({ quiz: "week-1" })) console.log(id); */
  listQuestions(query: QuestionsQuery = {}): AsyncGenerator<Question> {
    return this.walk("/v1/questions", query);
  }

  /** @example await earthmark.deleteQuestion("tides"); */
  async deleteQuestion(id: string, query: IfRevisionQuery = {}): Promise<void> {
    await send(this.options, { method: "DELETE", path: route`/v1/questions/${id}`, query, isRemoval: true });
  }

  /** @example for await (const { id, counts } of earthmark.listQuizzes()) console.log(id, counts.pending); */
  listQuizzes(): AsyncGenerator<Quiz> {
    return this.walk("/v1/quizzes");
  }

  /** @example const { unread, estimate } = await earthmark.getSpotCheck("week-1"); */
  getSpotCheck(quiz: string, query: SpotCheckQuery = {}): Promise<SpotCheck> {
    return this.call({ method: "GET", path: route`/v1/quizzes/${quiz}/spot-check`, query });
  }

  /** @example await earthmark.deleteQuiz("week-1"); */
  async deleteQuiz(id: string): Promise<void> {
    await send(this.options, { method: "DELETE", path: route`/v1/quizzes/${id}`, isRemoval: true });
  }

  /** @example for await (const { answer } of earthmark.listAnswers("tides", { status: "pending" })) console.log(answer); */
  listAnswers(questionId: string, query: AnswersQuery = {}): AsyncGenerator<Answer> {
    return this.walk(route`/v1/questions/${questionId}/answers`, query);
  }

  /**
   * One chunk: at most 200 answers and 1 MiB.
   * @example await earthmark.importAnswers("tides", [{ rowId: "1", student: "s-1042", answer: "Wind." }]);
   */
  importAnswers(questionId: string, answers: ImportedAnswer[]): Promise<Answer[]> {
    return this.items({ method: "POST", path: route`/v1/questions/${questionId}/import`, body: { answers } });
  }

  /**
   * `mark` is a score, or the ids of the rubric's items that the answer meets.
   * @example await earthmark.markAnswer(answerId, 4.5);
   */
  markAnswer(answerId: string, mark: number | string[], options: MarkOptions = {}): Promise<Answer> {
    return this.call({
      method: "PUT",
      path: route`/v1/answers/${answerId}/mark`,
      body: repeatable({ ...options, ...(Array.isArray(mark) ? { items: mark } : { score: mark }) }),
    });
  }

  /** @example await earthmark.unmarkAnswer(answerId); */
  unmarkAnswer(answerId: string, query: IfRevisionQuery = {}): Promise<Answer> {
    return this.call({ method: "DELETE", path: route`/v1/answers/${answerId}/mark`, query });
  }

  /**
   * At most 200. A score of null removes the mark.
   * @example await earthmark.markAnswers([{ id: answerId, score: 4.5 }]);
   */
  markAnswers(marks: MarkChange[]): Promise<Answer[]> {
    return this.items({ method: "POST", path: "/v1/marks", body: { marks: marks.map(repeatable) } });
  }

  /** @example const { total } = await earthmark.startRegrade("tides"); */
  startRegrade(questionId: string, query: RegradeQuery = {}): Promise<Regrade> {
    return this.call({ method: "POST", path: route`/v1/questions/${questionId}/regrade`, query });
  }

  /** @example const { status, done } = await earthmark.getRegrade("tides"); */
  getRegrade(questionId: string): Promise<Regrade> {
    return this.call({ method: "GET", path: route`/v1/questions/${questionId}/regrade` });
  }

  /**
   * An answer table, as CSV.
   * @example const csv = await earthmark.exportAnswers({ quiz: "week-1" });
   */
  exportAnswers(query: ExportQuery = {}): Promise<string> {
    return send(this.options, { method: "GET", path: "/v1/export", query, isWhole: hasEveryRow });
  }

  /** @example for await (const { student, score } of earthmark.listTotals("week-1")) console.log(student, score); */
  listTotals(quiz: string): AsyncGenerator<Total> {
    return this.walk(route`/v1/quizzes/${quiz}/totals`);
  }

  /** @example const csv = await earthmark.getGradebook("week-1", { format: "moodle" }); */
  getGradebook(quiz: string, query: GradebookQuery = {}): Promise<string> {
    return send(this.options, { method: "GET", path: route`/v1/quizzes/${quiz}/gradebook`, query });
  }

  /** @example const { items, cursor } = await earthmark.listChanges({ quiz: "week-1", cursor: lastCursor }); */
  listChanges(query: ChangesQuery = {}): Promise<Changes> {
    return this.call({ method: "GET", path: "/v1/changes", query });
  }

  /** @example const { deleted } = await earthmark.deleteStudent("s-1042"); */
  deleteStudent(student: string): Promise<{ deleted: number }> {
    return this.call({ method: "DELETE", path: route`/v1/students/${student}` });
  }

  /** @example await earthmark.changeQuiz("week-1", { isOpen: false, isReleased: true }); */
  changeQuiz(quiz: string, body: QuizChange): Promise<Quiz> {
    return this.call({ method: "PATCH", path: route`/v1/quizzes/${quiz}`, body });
  }

  /** @example await earthmark.copyQuiz("week-1", "week-1, spring"); */
  copyQuiz(quiz: string, to: string): Promise<Quiz> {
    return this.call({ method: "POST", path: route`/v1/quizzes/${quiz}/copy`, body: { to }, isSentOnce: true });
  }

  /** @example for (const { at, by, from, to } of await earthmark.getHistory(answerId)) console.log(at, by, from, to); */
  getHistory(answerId: string): Promise<MarkEvent[]> {
    return this.items({ method: "GET", path: route`/v1/answers/${answerId}/history` });
  }

  /** @example for await (const { score } of earthmark.listStudentAnswers("s-1042")) console.log(score); */
  listStudentAnswers(student: string, query: StudentAnswersQuery = {}): AsyncGenerator<Answer> {
    return this.walk(route`/v1/students/${student}/answers`, query);
  }

  /** @example const [{ secret }] = await earthmark.createLinks("week-1", { students: [{ student: "s-1042" }] }); */
  createLinks(quiz: string, body: LinksRequest = {}): Promise<Link[]> {
    return this.items({ method: "POST", path: route`/v1/quizzes/${quiz}/links`, body });
  }

  /** @example for await (const { student, secret } of earthmark.listLinks("week-1")) console.log(student, secret); */
  listLinks(quiz: string): AsyncGenerator<Link> {
    return this.walk(route`/v1/quizzes/${quiz}/links`);
  }

  /** @example await earthmark.revokeLink(secret); */
  async revokeLink(id: string): Promise<void> {
    await send(this.options, { method: "DELETE", path: route`/v1/links/${id}`, isRemoval: true });
  }

  /** @example const { course, role } = await earthmark.getCaller(); */
  getCaller(): Promise<Caller> {
    return this.call({ method: "GET", path: "/v1/me" });
  }

  /** @example const { key } = await earthmark.createKey({ course: "Biology", role: "marker", name: "Sam" }); */
  createKey(body: KeyRequest): Promise<NewKey> {
    return this.call({ method: "POST", path: "/v1/keys", body, isSentOnce: true });
  }

  /** @example for await (const { id, name } of earthmark.listKeys()) console.log(id, name); */
  listKeys(): AsyncGenerator<CourseKey> {
    return this.walk("/v1/keys");
  }

  /** @example await earthmark.revokeKey(keyId); */
  async revokeKey(id: string): Promise<void> {
    await send(this.options, { method: "DELETE", path: route`/v1/keys/${id}`, isRemoval: true });
  }

  /** @example await earthmark.registerPlatform({ issuer, clientId, deploymentId, loginUrl, tokenUrl, keysUrl }); */
  registerPlatform(body: PlatformInput): Promise<{ id: string }> {
    return this.call({ method: "POST", path: "/v1/platforms", body });
  }

  /** @example const [{ id, contexts }] = await earthmark.listPlatforms(); */
  listPlatforms(): Promise<Platform[]> {
    return this.items({ method: "GET", path: "/v1/platforms" });
  }

  /** @example await earthmark.deletePlatform(platformId); */
  async deletePlatform(id: string): Promise<void> {
    await send(this.options, { method: "DELETE", path: route`/v1/platforms/${id}`, isRemoval: true });
  }

  /** @example await earthmark.allowContext(platformId, { id: contextId, isAllowed: true }); */
  allowContext(platformId: string, body: ContextRequest): Promise<ContextRequest> {
    return this.call({ method: "PUT", path: route`/v1/platforms/${platformId}/contexts`, body });
  }

  /** @example const { sent, failures } = await earthmark.getScores("week-1"); */
  getScores(quiz: string): Promise<Scores> {
    return this.call({ method: "GET", path: route`/v1/quizzes/${quiz}/scores` });
  }

  /** @example await earthmark.resendScores("week-1"); */
  resendScores(quiz: string): Promise<Scores> {
    return this.call({ method: "POST", path: route`/v1/quizzes/${quiz}/scores` });
  }

  private async items<Item>(call: Call): Promise<Item[]> {
    return (await this.call<{ items: Item[] }>(call)).items;
  }

  private async *walk<Item>(path: string, query: Call["query"] = {}): AsyncGenerator<Item> {
    for (let cursor = query.cursor; ; ) {
      const { items, next } = await this.call<Page<Item>>({ method: "GET", path, query: { ...query, cursor } });
      yield* items;
      if (next === null) return;
      cursor = next;
    }
  }
}

/** Else the retry of a write whose reply was lost would be in conflict with that very write. */
function repeatable<Write extends MarkOptions>(write: Write): Write {
  return write.ifRevision === undefined ? write : { ...write, markId: write.markId ?? newIdempotencyKey() };
}

function hasEveryRow(csv: string, headers: Headers): boolean {
  const unquoted = csv.replace(/"[^"]*"/g, "");
  const rows = headers.get("Earthmark-Rows");
  // The header's line is no row, and nothing follows the last line's end.
  return !unquoted.includes('"') && (rows === null || unquoted.split("\n").length - 2 === Number(rows));
}
