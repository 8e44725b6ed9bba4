import { EarthmarkClient, signStudentToken } from "../../../edge/client/index.ts";
import { seededRandom } from "../../../shared/random.ts";
import { isRegradeDue, REGRADE_TOLERANCE } from "../../../shared/regrade-pace.ts";
import { taskOf } from "../../../shared/tables/table-question.ts";
import { all } from "../../edge/gather.ts";

export const STUDENTS = 300;
const MARKED_SHARE = 0.3;
/** Each minute of an eight-hour day. */
export const POLLS = 480;
const QUIZ = "class-day";

/** No public table has 300 answers to a question, so the later students send an earlier answer with a word left out. */
function classOf({ answers }, random) {
  return Array.from({ length: STUDENTS }, (_, student) => {
    const { answer, score } = answers[student % answers.length];
    const words = answer.split(" ");
    if (student >= answers.length && words.length > 3) words.splice(Math.floor(random() * words.length), 1);
    return { answer: words.join(" "), score };
  });
}

/** The day's parts by name, to be played in order. The teacher makes the requests that the marking page would. */
export function classDay({ url, apiKey, secret }, questions, judge) {
  const options = { url, retries: 0, timeoutMs: 600_000 };
  const teacher = new EarthmarkClient({ ...options, apiKey });
  const random = seededRandom(1);
  const asked = questions.map((question, at) => ({ id: `q${at}`, question, sent: classOf(question, random) }));
  const listing = (id) => all(teacher.listAnswers(id, { order: "received", limit: 500 }));

  async function answer() {
    for (const { id, question } of asked)
      await teacher.putQuestion(id, { ...taskOf(question), quiz: QUIZ, access: "token", judge });
    for (let student = 0; student < STUDENTS; student++) {
      const token = await signStudentToken({ secret, student: `${student}`, quiz: QUIZ });
      const client = new EarthmarkClient({ ...options, token });
      for (const { id, sent } of asked) {
        await client.getPrompt(id);
        await client.submitAnswer(id, sent[student].answer, undefined, { ifAttempt: 0 });
      }
    }
  }

  async function regrade(id) {
    if ((await teacher.getQuestion(id)).counts.stale === 0) return;
    let { status } = await teacher.startRegrade(id, { tolerance: REGRADE_TOLERANCE });
    while (status === "running") {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      ({ status } = await teacher.getRegrade(id));
    }
    await teacher.getQuestion(id);
  }

  async function mark() {
    for (const { id, sent } of asked) {
      await all(teacher.listQuestions({ quiz: QUIZ }));
      await teacher.getSpotCheck(QUIZ);
      const done = new Set();
      let answers = await listing(id);
      for (let newMarks = 1; done.size < MARKED_SHARE * STUDENTS; newMarks++) {
        const left = answers.filter((each) => !done.has(each.id));
        const least = left.reduce((a, b) => (b.grade.confidence < a.grade.confidence ? b : a));
        await teacher.markAnswer(least.id, sent[Number(least.student)].score);
        done.add(least.id);
        if (!isRegradeDue(newMarks, done.size) && done.size < MARKED_SHARE * STUDENTS) continue;
        await regrade(id);
        answers = await listing(id);
        newMarks = 0;
      }
      await teacher.getSpotCheck(QUIZ);
    }
  }

  let cursor: string | undefined;
  const poll = (times) => async () => {
    for (let polls = 0; polls < times; ) {
      const page = await teacher.listChanges({ quiz: QUIZ, cursor, limit: 500 });
      cursor = page.cursor;
      if (!page.more) polls++;
    }
  };
  return [
    ["Students", answer],
    ["Gradebook", poll(POLLS / 2)],
    ["Teacher", mark],
    ["Gradebook", poll(POLLS / 2)],
  ];
}
