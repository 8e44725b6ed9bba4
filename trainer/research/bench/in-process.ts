import { openGrader } from "../../../cli/models/open-grader.ts";
import { readJudge } from "../../../node/local-judge.ts";
import { runtime } from "../../../node/runtime.ts";
import { UserError } from "../../../shared/errors.ts";
import { readJudgeManifest } from "../../../shared/grader/judge/local-judge.ts";
import { windowsOf } from "../../../shared/grader/judge/windows.ts";
import { quantile } from "../../../shared/numbers.ts";
import { seededRandom, shuffled } from "../../../shared/random.ts";
import { MANIFEST_FILE } from "../../../shared/runtime/checksums.ts";
import { JudgeNetwork } from "../../../shared/runtime/judge-network.ts";
import { PIECES_FILE, SentencePieces } from "../../../shared/runtime/sentence-pieces.ts";
import { count, duration, type Figure, median, ratio } from "./figures.ts";
import { type MiniLm, openMiniLm } from "./minilm.ts";
import { type Item, milliseconds, stretch, within } from "./workload.ts";

type Work = (item: Item) => Promise<unknown>;

/** Two kinds of work take turns of this many answers: often enough to meet the same load, but each with warm caches. */
const TURN = 10;

/** The whole pipeline in this process, on WebAssembly with one thread. */
export async function inProcessFigures(model: string, items: Item[]): Promise<Figure[]> {
  const { grader } = await openGrader(model);
  const grade: Work = ({ task, answer }) => grader.grade(task, answer);
  await timeEach(within(2, stretch(items.toReversed(), 0, 1000)), grade);
  const times = await timeEach(within(5, items), grade);

  const tenfold = (item: Item): Item => {
    const answers = stretch(items, items.indexOf(item), 10).map(({ answer }) => answer);
    return { task: item.task, answer: answers.join(" ") };
  };
  const [long, short] = await takeTurns(3, items, (item) => grade(tenfold(item)), grade);
  return [
    {
      label: "MiniLM int8 cosine / one grade, in Node",
      value: await besidePeer(items, ({ cosine }) => [cosine, grade]),
    },
    {
      label: "99th percentile of a grade in Node",
      value: `${duration(quantile(times, 0.99))} of ${count(times.length)}`,
    },
    { label: "An answer ten times as long / an answer", value: ratio(long, short) },
  ];
}

/** Each reads one sequence: the judge its first window on the answer, and MiniLM as many tokens of its own. */
export async function judgeBesidePeer(items: Item[]): Promise<Figure> {
  const files = await readJudge();
  const network = await JudgeNetwork.load(runtime, files, readJudgeManifest(files[MANIFEST_FILE]).layers);
  const pieces = new SentencePieces(JSON.parse(new TextDecoder().decode(files[PIECES_FILE])));
  const idsOf = ({ task, answer }: Item): number[] =>
    windowsOf(pieces, task.question ?? "", answer, { kind: "reference", text: task.references[0] })[0][0];
  const value = await besidePeer(shuffled(items, seededRandom(1)), ({ vectorOf }) => [
    (item) => network.merits([idsOf(item)]),
    (item) => vectorOf(idsOf(item).map((id) => id % 30_000)),
  ]);
  await network.release();
  return { label: "The local judge / MiniLM int8, on as many tokens, in Node", value };
}

async function besidePeer(items: Item[], sides: (peer: MiniLm) => [Work, Work]): Promise<string> {
  try {
    const works = sides(await openMiniLm());
    for (const work of works) await timeEach(within(2, stretch(items.toReversed(), 0, 100)), work);
    return ratio(...(await takeTurns(12, items, ...works)));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error(`warning: ${error.message}`);
    return "not measured: MiniLM could not be had";
  }
}

/** The median time of each, on the same answers. */
async function takeTurns(seconds: number, items: Item[], first: Work, second: Work): Promise<[number, number]> {
  const times: [number[], number[]] = [[], []];
  const starts = [...items.keys()].filter((at) => at % TURN === 0);
  for (const start of within(seconds, starts)) {
    const turn = items.slice(start, start + TURN);
    times[0].push(...(await timeEach(turn, first)));
    times[1].push(...(await timeEach(turn, second)));
  }
  return [median(times[0]), median(times[1])];
}

async function timeEach(items: Iterable<Item>, work: Work): Promise<number[]> {
  const times: number[] = [];
  for (const item of items) times.push(await milliseconds(() => work(item)));
  return times;
}
