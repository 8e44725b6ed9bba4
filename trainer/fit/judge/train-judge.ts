import { rm } from "node:fs/promises";
import { pooledNetworks } from "../../../node/local-judge.ts";
import { pearson } from "../../../node/metrics.ts";
import { workFolder } from "../../../node/paths.ts";
import { questionFingerprint } from "../../../node/question-fingerprint.ts";
import { DEFAULT_MODEL, findModel } from "../../../node/storage/model-folders.ts";
import { writeWholeFolder } from "../../../node/storage/whole-files.ts";
import { openVerdictFile } from "../../../node/verdict-file.ts";
import { groupBy } from "../../../shared/collections.ts";
import { UserError } from "../../../shared/errors.ts";
import { LocalJudge, type MeritSource } from "../../../shared/grader/judge/local-judge.ts";
import { WINDOW_TOKENS } from "../../../shared/grader/judge/windows.ts";
import { RULES_VERSION } from "../../../shared/grader/version.ts";
import { checksumsOf, type Files, MANIFEST_FILE, sha256 } from "../../../shared/runtime/checksums.ts";
import type { JudgeManifest } from "../../../shared/runtime/judge-manifest.ts";
import { PIECES_FILE, SentencePieces } from "../../../shared/runtime/sentence-pieces.ts";
import { Batcher } from "../../data/batches.ts";
import type { MarkedQuestion } from "../../data/tables.ts";
import { readCheckpoint } from "../../model/checkpoint.ts";
import { modelOf } from "../../model/checkpointing.ts";
import type { Deberta } from "../../model/deberta/deberta.ts";
import { emitDeberta } from "../../model/deberta/emit.ts";
import { embed, merits, tensorsOf } from "../../model/deberta/forward.ts";
import { loadDeberta } from "../../model/deberta/load.ts";
import { predictWithProfiles, valuesOf } from "../predict.ts";
import { recipeSplit } from "../train-recipe.ts";
import { calibrateJudge, type JoinedPrediction } from "./calibrate-judge.ts";
import { fitJudge } from "./fit-judge.ts";
import { withItemStep } from "./item-step.ts";
import { withReadings } from "./readings.ts";
import { JUDGE_TRAINING, judgeBatches } from "./recipe.ts";
import { readWritten } from "./written.ts";

/** On the merit, in int8. It moves a share of full marks by 0.08 at most. */
export const JUDGE_TOLERANCE = 0.3;

const json = (value: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(value));
const fingerprint = async (value: unknown): Promise<string> => (await sha256(json(value))).slice(0, 6);

/** The recipe `judge`. It holds out the questions that `fast` does, given the same tables and seed, and joins the two on them. */
export async function trainJudge(
  questions: readonly MarkedQuestion[],
  { base, seed }: { base: string; seed: number },
): Promise<{ model: string; files: Files }> {
  const split = recipeSplit(questions, seed);
  const start = await loadDeberta(base);
  const batches = judgeBatches(
    start.vocabulary,
    { marked: split.training, written: (await readWritten()).training },
    seed,
  );
  const { deberta, run } = await fitJudge(start, batches, JUDGE_TRAINING);
  const judge = await finishJudge(
    deberta,
    questions,
    split.heldOut,
    batches[0].map(({ ids }) => ids),
  );
  await run.remove();
  return judge;
}

/** Exports fitted weights, checks the export on some sequences, and calibrates it and its item step on held-out questions. */
export async function finishJudge(
  deberta: Deberta,
  questions: readonly MarkedQuestion[],
  heldOut: readonly MarkedQuestion[],
  sequences: readonly number[][],
): Promise<{ model: string; files: Files }> {
  const files = { ...(await emitDeberta(deberta, WINDOW_TOKENS)), [PIECES_FILE]: json(deberta.vocabulary) };
  const checksums = await checksumsOf(files);
  const weights = await fingerprint(checksums);
  const layers = deberta.config.num_hidden_layers;
  const folder = workFolder("runs", `judge-${weights}`);
  await writeWholeFolder(folder, files);
  const network = pooledNetworks(folder, layers);
  try {
    const difference = await largestDifference(deberta, network, sequences);
    const figures = `${difference.toFixed(3)} (allowed: ${JUDGE_TOLERANCE})`;
    if (!(difference <= JUDGE_TOLERANCE))
      throw new UserError(`ONNX and tfjs differ by ${figures}. Please report this as a bug.`);
    console.error(`ONNX and tfjs differ by at most ${figures}.`);

    const firstPass = await readCheckpoint(findModel(DEFAULT_MODEL));
    const model = await modelOf(firstPass);
    const predictions = await predictWithProfiles(model, new Batcher(model.pieces, heldOut));
    model.dispose();
    const judge = new LocalJudge(weights, new SentencePieces(deberta.vocabulary), network, console.error);
    const store = await openVerdictFile(workFolder("runs", `judge-${weights}.verdicts`));
    const unseen = await withReadings(predictions, { open: async () => judge }, store);
    const { joined, ...fitted } = calibrateJudge(unseen, firstPass.calibration);
    report(joined);

    const manifest: JudgeManifest = {
      format: "earthmark-judge",
      version: 1,
      model: `judge-${await fingerprint([weights, fitted])}`,
      weights,
      layers,
      join: fitted.join,
      calibration: { ...fitted.calibration, rules: RULES_VERSION },
      checksums,
      trainedOn: [...new Set(questions.map(questionFingerprint))],
    };
    const finished = await withItemStep({ manifest, open: async () => judge }, store);
    return { model: finished.model, files: { ...files, [MANIFEST_FILE]: json(finished) } };
  } finally {
    await network.release();
    await rm(folder, { recursive: true });
  }
}

/** In merit, between tfjs on a ragged batch and the export, one sequence at a time. */
export async function largestDifference(
  deberta: Deberta,
  network: MeritSource,
  sequences: readonly number[][],
): Promise<number> {
  const [expected] = await valuesOf(() => {
    const model = tensorsOf(deberta);
    return [merits(model, embed(model, sequences))];
  });
  return Math.max(...(await network.merits(sequences)).map((merit, at) => Math.abs(merit - expected[at])));
}

function report(joined: readonly JoinedPrediction[]): void {
  for (const [table, own] of groupBy(joined, ({ question }) => question.table)) {
    const r = (view: (each: JoinedPrediction) => number) =>
      pearson(
        own.map(view),
        own.map(({ share }) => share),
      ).toFixed(3);
    const figures = `first pass ${r(({ views }) => views.firstPass)}, judge ${r(({ views }) => views.judge)}, joined ${r(({ merit }) => merit)}`;
    console.log(`Table ${table + 1}, r on ${own.length} held-out answers: ${figures}.`);
  }
}
