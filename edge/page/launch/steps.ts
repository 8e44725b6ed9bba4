import type { Launch, LaunchStep } from "../../../shared/api/platforms.ts";
import { StudentClient } from "../../client/student-client.ts";
import type { EarthmarkError } from "../../client/transport.ts";
import { hrefOf } from "../routes.ts";
import { fragmentWith } from "../service/handed-over.ts";
import { keepAccess } from "../service/kept-key.ts";
import { keepLaunched } from "../take/way-in.ts";
import { keepProof, takeProof } from "./proof.ts";

const SERVICE = new URL("..", location.href).href;
const AGAIN = "Open the activity again from your course.";

/** Where a launch needs a person. */
export type Stop = { refusal: string } | Required<Pick<Launch, "choice">>;

/** Gives nothing if the browser is on its way to the next page. */
export async function takeStep(step: LaunchStep): Promise<Stop | undefined> {
  if ("refusal" in step) return step;
  if ("idToken" in step) {
    const { idToken, state, postedFrom } = step;
    const client = new StudentClient({ url: SERVICE });
    return client.finishLaunch({ idToken, state, ...takeProof(state, postedFrom) }).then(open, refusalOf);
  }
  if (!keepProof(step.state, step.proof)) return { refusal: `Let this site store data in your browser. ${AGAIN}` };
  const next = new URL(step.next);
  // Only the browser knows our public address, behind a proxy or below another app's path.
  next.searchParams.set("redirect_uri", `${SERVICE}lti/launch`);
  location.replace(next);
}

function open({ sitting, marking, choice }: Launch): Stop | undefined {
  if (sitting) {
    const page = `${SERVICE}take.html?${new URLSearchParams({ quiz: sitting.quiz })}`;
    location.replace(keepLaunched(sitting) ? page : page + fragmentWith({ sitting }));
  }
  if (marking) {
    const { platform, quiz } = marking;
    const page = `${SERVICE}?platform=${platform}${hrefOf(quiz ? { view: "quiz", quiz } : { view: "quizzes" })}`;
    // The slash ends the route, in case that is read first.
    location.replace(keepAccess(marking) ? page : `${page}/${fragmentWith({ marking })}`);
  }
  return choice && { choice };
}

function refusalOf({ status, message }: EarthmarkError): Stop {
  return { refusal: status === 0 ? `${message} ${AGAIN}` : message };
}
