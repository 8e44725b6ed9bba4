import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import { readTableQuestions } from "../../../node/read-table.ts";
import { UserError } from "../../../shared/errors.ts";
import { seededRandom, shuffled } from "../../../shared/random.ts";
import { folds, foldsOfAnswers, type Split } from "../../data/splits.ts";
import { keepAnswers, type MarkedQuestion, markedQuestions } from "../../data/tables.ts";
import { MOHLER_TEST, type TableName, TESTS } from "./rows.ts";

/** What one model is fitted on, stops on, and is tested on. */
export interface Fold {
  split: Split;
  tests: Record<string, MarkedQuestion[]>;
  /** How many marks there are on the data's scale, where that is not the recipes' own number. */
  levels?: number;
}

/** One part in this many of what may be trained on is held out, to stop on and to calibrate on. */
const PARTS = 6;
const STS_PARTS = 20;

export const PROTOCOLS: Record<TableName, (data: string, seed: number) => Promise<Fold[]>> = {
  3: byAssignment,
  5: sciEntsBank,
  6: withinQuestions,
  7: async (data, seed) => (await byAssignment(data, seed)).slice(0, 1),
  sts: stsBenchmark,
};

async function byAssignment(data: string, seed: number): Promise<Fold[]> {
  return folds(await read(data, "mohler.csv"), 12, seed).map(({ training, heldOut }) => ({
    split: folds(training, PARTS, seed)[0],
    tests: { [MOHLER_TEST]: heldOut },
  }));
}

/** 80% of each question's answers to train and 20% to test, five times over, so that every answer is tested once. */
async function withinQuestions(data: string, seed: number): Promise<Fold[]> {
  return dealAnswers(await read(data, "mohler.csv"), 5, seed).map(({ training, heldOut }) => ({
    split: dealAnswers(training, PARTS, seed)[0],
    tests: { [MOHLER_TEST]: heldOut },
  }));
}

/** It stops on held-out answers, since holding out questions would turn some unseen answers into unseen questions. */
async function sciEntsBank(data: string, seed: number): Promise<Fold[]> {
  const readPart = (name: string) => readOrdinalLabels(data, `scientsbank/${name}.csv`);
  const [split] = dealAnswers(await readPart("train"), PARTS, seed);
  return [{ split, tests: await readEach(TESTS[5], readPart), levels: 3 }];
}

async function stsBenchmark(data: string, seed: number): Promise<Fold[]> {
  const readPart = (name: string) => read(data, `stsb/${name}.csv`);
  const [split] = folds(await readPart("train"), STS_PARTS, seed);
  return [{ split, tests: await readEach(TESTS.sts, readPart) }];
}

function dealAnswers(questions: readonly MarkedQuestion[], count: number, seed: number): Split[] {
  const random = seededRandom(seed, count);
  const order = questions.flatMap(({ answers }) => shuffled(answers, random));
  return foldsOfAnswers(questions, order, count);
}

/** The paper keeps the three labels that have an order. */
async function readOrdinalLabels(data: string, name: string): Promise<MarkedQuestion[]> {
  const questions = await read(data, name);
  const csv = await readFile(join(data, name), "utf8");
  const labels = Papa.parse<{ label?: string }>(csv, { header: true, skipEmptyLines: true }).data.map(
    ({ label }) => label,
  );
  if (!labels.includes("partially_correct_incomplete")) {
    throw new UserError(
      `${join(data, name)} lacks SemEval's five-way labels. Import the five-way archive, or leave table 5 out.`,
    );
  }
  return keepAnswers(questions, ({ row }) => labels[row] !== "contradictory" && labels[row] !== "non_domain");
}

async function readEach(
  names: readonly string[],
  readPart: (name: string) => Promise<MarkedQuestion[]>,
): Promise<Fold["tests"]> {
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await readPart(name)])));
}

async function read(data: string, name: string): Promise<MarkedQuestion[]> {
  if (statSync(data, { throwIfNoEntry: false })?.isFile()) {
    throw new UserError(`${data} is a file. Name the folder that \`earthmark import\` wrote.`);
  }
  const path = join(data, name);
  if (!existsSync(path))
    throw new UserError(`${path} is missing. Make it with \`earthmark import ARCHIVE --out ${data}\`.`);
  return markedQuestions([await readTableQuestions(path)]);
}
