import type { Answer, AnswersQuery, ExportQuery, ImportedAnswer, MarkChange } from "../../shared/api/answers.ts";
import type { Page } from "../../shared/api/fields.ts";
import type { Changes, ChangesQuery, Total } from "../../shared/api/gradebook.ts";
import type { BatchRequest, GradeRequest, Health } from "../../shared/api/grading.ts";
import type { Question, QuestionInput, QuestionsQuery, Quiz, Regrade } from "../../shared/api/questions.ts";
import type { Grade } from "../../shared/grader/types.ts";
import { route, StudentClient } from "./student-client.ts";
import { type Call, send } from "./transport.ts";

/** Every route, by its `operationId`. A list is walked with `for await`, which fetches page after page. */
export class EarthmarkClient extends StudentClient {
  health(): Promise<Health> {
    return this.call({ method: "GET", path: "/v1/health" });
  }

  grade(body: GradeRequest): Promise<Grade> {
    return this.call({ method: "POST", path: "/v1/grade", body });
  }

  async gradeBatch(body: BatchRequest): Promise<Grade[]> {
    return (await this.call<{ results: Grade[] }>({ method: "POST", path: "/v1/grade/batch", body })).results;
  }

  putQuestion(id: string, body: QuestionInput): Promise<Question> {
    return this.call({ method: "PUT", path: route`/v1/questions/${id}`, body });
  }

  getQuestion(id: string): Promise<Question> {
    return this.call({ method: "GET", path: route`/v1/questions/${id}` });
  }

  listQuestions(query: QuestionsQuery = {}): AsyncGenerator<Question> {
    return this.walk("/v1/questions", query);
  }

  async deleteQuestion(id: string): Promise<void> {
    await send(this.options, { method: "DELETE", path: route`/v1/questions/${id}`, isRemoval: true });
  }

  listQuizzes(): AsyncGenerator<Quiz> {
    return this.walk("/v1/quizzes");
  }

  async deleteQuiz(id: string): Promise<void> {
    await send(this.options, { method: "DELETE", path: route`/v1/quizzes/${id}`, isRemoval: true });
  }

  listAnswers(questionId: string, query: AnswersQuery = {}): AsyncGenerator<Answer> {
    return this.walk(route`/v1/questions/${questionId}/answers`, query);
  }

  /** One chunk: at most 200 answers and 1 MiB. */
  importAnswers(questionId: string, answers: ImportedAnswer[]): Promise<Answer[]> {
    return this.items({ method: "POST", path: route`/v1/questions/${questionId}/import`, body: { answers } });
  }

  markAnswer(answerId: string, score: number): Promise<Answer> {
    return this.call({ method: "PUT", path: route`/v1/answers/${answerId}/mark`, body: { score } });
  }

  unmarkAnswer(answerId: string): Promise<Answer> {
    return this.call({ method: "DELETE", path: route`/v1/answers/${answerId}/mark` });
  }

  /** At most 200. A score of null removes the mark. */
  markAnswers(marks: MarkChange[]): Promise<Answer[]> {
    return this.items({ method: "POST", path: "/v1/marks", body: { marks } });
  }

  startRegrade(questionId: string): Promise<Regrade> {
    return this.call({ method: "POST", path: route`/v1/questions/${questionId}/regrade` });
  }

  getRegrade(questionId: string): Promise<Regrade> {
    return this.call({ method: "GET", path: route`/v1/questions/${questionId}/regrade` });
  }

  /** An answer table, as CSV. */
  exportAnswers(query: ExportQuery = {}): Promise<string> {
    return send(this.options, { method: "GET", path: "/v1/export", query });
  }

  listTotals(quiz: string): AsyncGenerator<Total> {
    return this.walk(route`/v1/quizzes/${quiz}/totals`);
  }

  listChanges(query: ChangesQuery = {}): Promise<Changes> {
    return this.call({ method: "GET", path: "/v1/changes", query });
  }

  deleteStudent(student: string): Promise<{ deleted: number }> {
    return this.call({ method: "DELETE", path: route`/v1/students/${student}` });
  }

  private async items(call: Call): Promise<Answer[]> {
    return (await this.call<{ items: Answer[] }>(call)).items;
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
