import { type ComponentChild, h, type VNode } from "preact";
import { useState } from "preact/hooks";
import type { Sitting } from "../../../shared/api/links.ts";
import type { Prompt } from "../../../shared/api/student.ts";
import type { EarthmarkError } from "../../client/transport.ts";
import type { EarthmarkEvents } from "../../element/index.ts";
import { useLoad } from "../common/hooks.ts";
import { Problem } from "../common/problem.tsx";
import { studentClient } from "./way-in.ts";
import { describeProblem } from "./wording.ts";

type Standing = Pick<Prompt, "last" | "closed">;

/** A closed question is shown only to those who answered it. */
function standingOf(token: string, question: string): Promise<Standing> {
  return studentClient(token)
    .getPrompt(question)
    .catch((error: EarthmarkError) => (error.status === 403 ? { closed: true } : Promise.reject(error)));
}

export function Questions({ name, token, questions }: NonNullable<Sitting["student"]>): VNode {
  const {
    value: atFirst,
    error,
    reload,
  } = useLoad(() => Promise.all(questions.map((id) => standingOf(token, id))), []);
  const [since, setSince] = useState<Record<number, Standing>>({});
  if (!atFirst) return error ? <Problem text={describeProblem(error)} retry={reload} /> : <p>Loading…</p>;

  const standings = atFirst.map((standing, place) => ({ ...standing, ...since[place] }));
  const note = (place: number, change: Standing): void =>
    setSince((all) => ({ ...all, [place]: { ...all[place], ...change } }));
  const element = (place: number): ComponentChild =>
    h("earthmark-question", {
      question: questions[place],
      token,
      "onearthmark-result": ({ detail }: EarthmarkEvents["earthmark-result"]) => note(place, { last: detail }),
      "onearthmark-error": ({ detail }: EarthmarkEvents["earthmark-error"]) =>
        detail.status === 403 && note(place, { closed: true }),
    });
  return (
    <>
      <p class="quiet">
        Answering as <bdi>{name}</bdi>
      </p>
      <div role="status">
        <p class={standings.every(({ closed }) => closed) ? "notice" : undefined}>{describeStandings(standings)}</p>
      </div>
      {/* By how it stood at first, so that a question which closes meanwhile keeps what was typed. */}
      {atFirst.map(({ closed, last }, place) => (
        <section key={questions[place]} class="card part">
          <h2 class="quiet">Question {place + 1}</h2>
          {closed && !last ? <p>Closed, with no answer from you.</p> : element(place)}
        </section>
      ))}
    </>
  );
}

function describeStandings(standings: Standing[]): string {
  const results = standings.flatMap(({ last }) => last ?? []);
  return [
    standings.every(({ closed }) => closed) ? "This quiz is closed." : "Send each answer with its own button.",
    `You have answered ${results.length} of ${standings.length}.`,
    results.some(({ score }) => score === undefined) ? "Come back for your marks once your teacher releases them." : "",
  ].join(" ");
}
