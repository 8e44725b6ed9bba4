import { spawn } from "node:child_process";
import { once } from "node:events";
import { PACKAGE_ROOT } from "../../../node/paths.ts";

/** `earthmark serve` in a process group of its own. Settles once it is ready, or has ended. */
export async function spawnServer(args, env = {}) {
  const child = spawn(process.execPath, ["--import", "tsx", "cli/cli.ts", "serve", ...args], {
    cwd: PACKAGE_ROOT,
    env: { ...process.env, ...env },
    detached: true,
  });
  const ended = once(child, "close");
  const server = {
    child,
    ended,
    stdout: "",
    stderr: "",
    url: undefined,
    /** As a power cut would: workerd too, with no warning. */
    async kill() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
      await ended;
    },
  };
  child.stderr.on("data", (text) => {
    server.stderr += text;
  });
  child.stdout.on("data", (text) => {
    server.stdout += text;
  });
  await Promise.race([once(child.stdout, "data"), ended]);
  server.url = /ready at (\S+)/.exec(server.stdout)?.[1];
  return server;
}
