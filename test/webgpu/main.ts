// Trains every recipe for a few steps through WebGPU, and holds its losses to the CPU's.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { selectBackend } from "../../trainer/devices/select.ts";
import { findAdapter, startWebGpu } from "../../trainer/devices/webgpu.ts";
import { fitJudge } from "../../trainer/fit/judge/fit-judge.ts";
import { JUDGE_RECIPE, RECIPES } from "../../trainer/fit/recipes.ts";
import { TINY_TRAINING, tinyBatches, tinyDeberta } from "../trainer/model/deberta/tiny-deberta.ts";
import { tinyPretrained, trainTiny } from "../trainer/model/tiny-models.ts";

const TOLERANCE = 1e-3;
const CHROMIUM_FOLDERS = ["/usr/lib/chromium", "/opt/google/chrome"];
const DRIVER = "vk_swiftshader_icd.json";

// Without a GPU, it starts again with Chromium's software adapter, since the loader's path is read only at start-up.
const adapter = await findAdapter().catch((error) => {
  const chromium = CHROMIUM_FOLDERS.find((folder) => existsSync(join(folder, DRIVER)));
  if (!chromium || process.env.VK_ICD_FILENAMES) throw error;
  const env = { ...process.env, LD_LIBRARY_PATH: chromium, VK_ICD_FILENAMES: join(chromium, DRIVER) };
  process.exit(
    spawnSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], { env, stdio: "inherit" }).status ?? 1,
  );
});

const names = process.argv.length > 2 ? process.argv.slice(2) : [...Object.keys(RECIPES), JUDGE_RECIPE];

async function recipeLosses(name, pretrained) {
  const { model, before, after } = await trainTiny(name, pretrained, 1);
  model.dispose();
  return { before, after };
}

async function judgeLosses() {
  const { losses, run } = await fitJudge(tinyDeberta(), tinyBatches(4), TINY_TRAINING);
  await run.remove();
  return { before: losses[0], after: losses.at(-1) };
}

async function lossesOn(backend) {
  console.log(backend);
  const pretrained = tinyPretrained();
  const losses = [];
  for (const name of names) losses.push(await (name === JUDGE_RECIPE ? judgeLosses() : recipeLosses(name, pretrained)));
  return losses;
}

const onCpu = await lossesOn(
  (await selectBackend("cpu", { setUp: false }).catch(() => selectBackend("wasm"))).description,
);
const onGpu = await lossesOn(await startWebGpu(adapter));
const agreements = names.map((name, at) => {
  const [cpu, gpu] = [onCpu[at], onGpu[at]];
  // The fall in the loss is compared too, since a gradient that went missing would barely change the loss itself.
  const agrees =
    Math.abs(gpu.after / cpu.after - 1) < TOLERANCE &&
    Math.abs((gpu.before - gpu.after) / (cpu.before - cpu.after) - 1) < 0.05;
  const shown = ({ before, after }) => `${before.toPrecision(6)} → ${after.toPrecision(6)}`;
  console.log(`${agrees ? "ok  " : "FAIL"} ${name}: CPU ${shown(cpu)}, WebGPU ${shown(gpu)}`);
  return agrees;
});
process.exit(agreements.every(Boolean) ? 0 : 1);
