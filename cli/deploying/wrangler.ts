import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { UserError } from "../../shared/errors.ts";

interface Call {
  input?: string;
  env?: Record<string, string>;
  /** Lets wrangler talk to the user. */
  isShown?: boolean;
}

/** Runs the project's own wrangler, and returns its output. */
export function wrangler(args: string[], { input, env, isShown }: Call = {}): string {
  const program = join(dirname(installedWrangler()), "bin", "wrangler.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [program, ...args], {
    input,
    env: { ...process.env, ...env },
    stdio: isShown ? "inherit" : "pipe",
    encoding: "utf8",
  });
  if (status === 0) return stdout;
  const said = stripVTControlCharacters(`${stderr}${stdout}`).replaceAll(/\s+/g, " ").trim();
  const step = args.slice(0, 2).filter((word) => !word.startsWith("-"));
  throw new UserError(
    `wrangler ${step.join(" ")} failed${isShown ? ", as it says above" : `: ${said}`}. Mend that and deploy again: what is done is kept.`,
  );
}

export function succeeds(args: string[]): boolean {
  try {
    wrangler(args);
    return true;
  } catch {
    return false;
  }
}

function installedWrangler(): string {
  try {
    return createRequire(resolve("package.json")).resolve("wrangler/package.json");
  } catch {
    throw new UserError("wrangler is not installed here. Run npm install.");
  }
}
