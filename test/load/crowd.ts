import { EarthmarkClient } from "../../edge/client/index.ts";
import { all, TIDES } from "../edge/service.ts";
import { answerNumber } from "./answers.ts";

const SUBMISSIONS = 5000;
const CONNECTIONS = 50;

/** Each connection sends one answer after another, and the client retries through the crash as a quiz page would. */
export async function crowdWithCrash(url, teacher, crashAndRestart) {
  await teacher.putQuestion("crowd", { ...TIDES, access: "open" });
  const student = new EarthmarkClient({ url, retries: 20 });
  const acknowledged = new Map();
  const start = performance.now();
  let sent = 0;
  let restarted = Promise.resolve();
  const connection = async () => {
    while (sent < SUBMISSIONS) {
      const answer = answerNumber(sent++);
      acknowledged.set((await student.submitAnswer("crowd", answer)).id, answer);
      if (acknowledged.size === SUBMISSIONS / 2) restarted = crashAndRestart();
    }
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  await restarted;
  const seconds = ((performance.now() - start) / 1000).toFixed(0);

  const stored = await all(teacher.listAnswers("crowd", { order: "received", limit: 500 }));
  const found = stored.filter(({ id, answer }) => acknowledged.get(id) === answer).length;
  return [
    [
      found === SUBMISSIONS && stored.length === SUBMISSIONS,
      `${acknowledged.size} acknowledged from ${CONNECTIONS} connections in ${seconds} s, with one kill; ` +
        `${found} of them stored, and ${stored.length - found} others`,
    ],
  ];
}
