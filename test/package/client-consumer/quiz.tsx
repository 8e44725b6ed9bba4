import { EarthmarkClient, EarthmarkError, type Result, signStudentToken } from "earthmark-client";
import "earthmark-client/react";
import { useRef, useState } from "react";
import { renderToString } from "react-dom/server";

const url = "https://grader.example";

function Quiz({ token }: { token: string | undefined }) {
  const [result, setResult] = useState<Result>();
  const element = useRef<HTMLElement>(null);
  return (
    <form>
      <earthmark-question
        ref={element}
        service={url}
        question="tides"
        token={token}
        onearthmark-result={({ detail }) => setResult(detail)}
        onearthmark-error={({ detail }) => console.log(detail.status)}
      />
      <output>{result?.score}</output>
    </form>
  );
}

const token = await signStudentToken({ secret: "a secret", student: "ann", quiz: "week-1" });
const html = renderToString(<Quiz token={token} />);
if (!html.includes(`question="tides" token="${token}"`)) throw new Error(`The element is not rendered: ${html}`);

globalThis.fetch = async () => new Response("", { status: 404 });
const earthmark = new EarthmarkClient({ url, token });
const failure = await earthmark.getPrompt("tides").catch((error: unknown) => error);
if (!(failure instanceof EarthmarkError && failure.status === 404)) throw new Error("The client made no request.");

export async function misuses(): Promise<unknown[]> {
  const references: readonly string[] = ["The moon pulls the sea."];
  return [
    // @ts-expect-error: the element needs a question
    <earthmark-question key="1" service={url} />,
    // @ts-expect-error: a result has no such field
    document.addEventListener("earthmark-result", ({ detail }) => detail.references),
    // @ts-expect-error: an answer is text
    earthmark.grade({ references, answer: 1 }),
    earthmark.putQuestion("tides", { references, access: "token" }),
    // @ts-expect-error: there is no such access
    earthmark.putQuestion("tides", { references, access: "all" }),
    // @ts-expect-error: a count is a number
    (await earthmark.getQuestion("tides")).counts.pending satisfies string,
  ];
}
