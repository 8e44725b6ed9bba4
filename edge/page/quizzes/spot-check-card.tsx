import type { VNode } from "preact";
import type { SpotCheck } from "../../../shared/api/spot-check.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { ActionButton } from "../common/fields.tsx";
import { useAction } from "../common/hooks.ts";
import { Failure } from "../common/parts.tsx";
import { drawMore, furtherChecks } from "../marking/draws.ts";
import { go } from "../routes.ts";

/** Tells the teacher whether they can stop. It keeps quiet until the drawn answers are read, or it has an estimate. */
export function SpotCheckCard({ quiz, spotCheck }: { quiz: string; spotCheck: SpotCheck }): VNode | null {
  const { unread, checked, off, estimate, due } = spotCheck;
  const drawing = useAction(async () => {
    const [first] = (await drawMore(quiz, spotCheck)).due;
    if (first) go({ view: "mark", question: first.questionId });
  });
  if (unread === 0 || (!estimate && due.length > 0)) return null;
  const figure = (count: number): string => count.toLocaleString("en");
  return (
    <section class="card stack" aria-labelledby="spot-check-title">
      <div class="row spread">
        <div class="part beside">
          <h2 id="spot-check-title">
            {estimate
              ? `About ${figure(estimate.likely)} of the ${figure(unread)} that you did not read ${estimate.likely === 1 ? "is" : "are"} likely to be off`
              : `You have not read ${counted(unread, "answer")} that the grader is sure of`}
          </h2>
          <p class="quiet">
            {estimate
              ? `It may be as few as ${figure(estimate.least)} or as many as ${figure(estimate.most)} (a 95% interval). ` +
                `Your queue held ${checked} that the grader was sure of, drawn at random, and on ${off} of them your ` +
                "mark was over a fifth of full marks from its own. Equal answers count once."
              : "Too few have been checked at random to say how many are off."}
          </p>
        </div>
        {due.length === 0 && <ActionButton action={drawing} label={`Check ${furtherChecks(spotCheck)} more`} />}
      </div>
      <Failure error={drawing.error} />
    </section>
  );
}
