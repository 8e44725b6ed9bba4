import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";

/** Its standard input closes when we die, however we die. */
const WATCHDOG = `process.stdin.resume().on("close", () => process.kill(Number(process.argv[1]), "SIGKILL"));`;

/**
 * Miniflare stops workerd on Ctrl-C, but after a SIGKILL it would live on and hold the port. So each workerd that
 * `start` spawns gets a watchdog. Miniflare does not hand out the process; Node's diagnostics channel does.
 */
export async function withWatchdog<Started>(
  start: () => Promise<Started>,
  onSpawn: (workerd: ChildProcess) => void,
): Promise<Started> {
  const onChild = (message: unknown): void => {
    const child = (message as { process: ChildProcess }).process;
    child.once("spawn", () => {
      if (!/workerd[^\\/]*$/.test(child.spawnfile)) return;
      const watchdog = spawn(process.execPath, ["-e", WATCHDOG, String(child.pid)], {
        stdio: ["pipe", "ignore", "ignore"],
        // Out of our process group, so that a signal to the group does not take it first.
        detached: true,
        windowsHide: true,
      });
      child.once("exit", () => watchdog.kill("SIGKILL"));
      onSpawn(child);
    });
  };
  subscribe("child_process", onChild);
  try {
    return await start();
  } finally {
    unsubscribe("child_process", onChild);
  }
}
