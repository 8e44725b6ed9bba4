import { openGrader } from "../../../cli/models/open-grader.ts";
import { UserError } from "../../../shared/errors.ts";
import { quantile } from "../../../shared/numbers.ts";
import { count, duration, type Figure, median, ratio } from "./figures.ts";
import { openMiniLmCosine } from "./minilm-cosine.ts";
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
      target: "`fast`: must ≥ 8×, aim 20×",
      value: await besidePeer(items, grade),
    },
    {
      label: "99th percentile of a grade in Node",
      value: `${duration(quantile(times, 0.99))} of ${count(times.length)}`,
    },
    { label: "An answer ten times as long / an answer", value: ratio(long, short) },
  ];
}

async function besidePeer(items: Item[], grade: Work): Promise<string> {
  try {
    const peer = await openMiniLmCosine();
    await timeEach(within(1, items.toReversed()), peer);
    return ratio(...(await takeTurns(8, items, peer, grade)));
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
