import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";

const TIME_LIMIT_MS = 15 * 60_000;

export function findProgram(name: string): string | undefined {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, file)).find((path) => existsSync(path));
}

/** Runs a program in silence, and returns its output. If it fails, the error is the line that best says why. */
export function runProgram(
  program: string,
  args: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { ...options, timeout: TIME_LIMIT_MS, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const reason = `${stderr}\n${stdout}`
        .split("\n")
        .find((line) => /\berror: |^(npm )?error |^critical /i.test(line));
      reject(new Error(reason?.trim() ?? `${basename(program)} ended with ${error.signal ?? error.code}`));
    });
  });
}
