import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../../shared/errors.ts";
import { MANIFEST_FILE } from "../../shared/runtime/checksums.ts";
import { commandLine } from "../command-line.ts";
import { SHIPPED_MODELS, workFolder } from "../paths.ts";
import { writeWholeFile } from "./whole-files.ts";

export const DEFAULT_MODEL = "fast";

/** `trained` is what `export` takes by default, and `exported` what every other command does. */
type Choice = "trained" | "exported";

/** The folder of a shipped model, of one trained here, or the folder itself. */
export function findModel(nameOrFolder: string): string {
  const homes = [SHIPPED_MODELS, workFolder("models")];
  const isName = /^\w[\w.-]*$/.test(nameOrFolder);
  const candidates = [...(isName ? homes.map((home) => join(home, nameOrFolder)) : []), resolve(nameOrFolder)];
  const folder = candidates.find(isModel);
  if (folder) return folder;
  const names = homes.flatMap((home) =>
    existsSync(home) ? readdirSync(home).filter((name) => isModel(join(home, name))) : [],
  );
  throw new UserError(
    `There is no model "${nameOrFolder}". Pass --model with one of ${names.join(", ")}, or a folder that holds a ${MANIFEST_FILE}.`,
  );
}

/** The judge lies among the shipped models, but cannot grade alone. */
function isModel(folder: string): boolean {
  return folder !== join(SHIPPED_MODELS, "judge") && existsSync(join(folder, MANIFEST_FILE));
}

export function lastModel(choice: Choice): string {
  const path = workFolder(`last-${choice}`);
  return existsSync(path) ? readFileSync(path, "utf8").trim() : DEFAULT_MODEL;
}

/** A name is kept as a name, so that it still holds when the project is moved or a shipped model is updated. */
export async function rememberModel(choice: Choice, nameOrFolder: string): Promise<void> {
  const isFolder = findModel(nameOrFolder) === resolve(nameOrFolder);
  await writeWholeFile(workFolder(`last-${choice}`), `${isFolder ? resolve(nameOrFolder) : nameOrFolder}\n`);
}

export function isDemo(model: string): boolean {
  return model.split("-").includes("demo");
}

export function warnIfDemo(model: string): void {
  if (!isDemo(model)) return;
  console.error(
    `warning: ${model} was adapted to the sample course, only to show how training works. ` +
      `To go back to the shipped model: ${commandLine("export", "--model", DEFAULT_MODEL)}`,
  );
}
