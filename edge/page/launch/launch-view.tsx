import type { VNode } from "preact";
import { Problem } from "../common/problem.tsx";
import { Title } from "../take/parts.tsx";
import type { Stop } from "./steps.ts";

export function LaunchView(stop: Stop): VNode {
  if ("refusal" in stop) {
    return (
      <>
        <Title text="Earthmark did not open" />
        <Problem text={stop.refusal} />
      </>
    );
  }
  const { returnUrl, quizzes } = stop.choice;
  return (
    <>
      <Title text="Choose a quiz" />
      {quizzes.length === 0 && <p>There is none yet. Write one on Earthmark's own page, then come back.</p>}
      <form class="part" method="post" action={returnUrl}>
        {quizzes.map(({ quiz, jwt }) => (
          <button key={quiz} type="submit" name="JWT" value={jwt} dir="auto">
            {quiz}
          </button>
        ))}
      </form>
    </>
  );
}
