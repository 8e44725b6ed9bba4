import { createHash } from "node:crypto";
import { once } from "node:events";
import { realpath, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { workFolder } from "../../node/paths.ts";
import { checkWorkFolder, checkWritable } from "../../node/storage/check-writable.ts";
import { makeFolder } from "../../node/storage/make-folder.ts";
import { UserError } from "../../shared/errors.ts";

/** A folder that no other server is using: two workerds on one SQLite file would fail each other's writes. */
export async function claimStateFolder(named: string | undefined): Promise<string> {
  if (named !== undefined) {
    await checkWritable(named, "Pass --state with another folder.");
    if (await claim(named)) return named;
    throw new UserError(`Another server is using ${named}. Stop it, or pass --state with another folder.`);
  }
  await checkWorkFolder();
  for (let rank = 1; ; rank++) {
    const folder = workFolder(rank === 1 ? "state" : `state-${rank}`);
    if (await claim(folder)) return folder;
  }
}

/** The lock is a listening socket, because the system frees that however the process ends. */
async function claim(folder: string): Promise<boolean> {
  await makeFolder(folder);
  const digest = createHash("sha256")
    .update(await realpath(folder))
    .digest("hex");
  const name = `earthmark-${digest.slice(0, 16)}`;
  if (process.platform === "linux") return listen(`\0${name}`);
  if (process.platform === "win32") return listen(`\\\\?\\pipe\\${name}`);
  // Elsewhere a socket is a file, which a killed server leaves behind.
  const path = join(tmpdir(), name);
  if (!(await succeeds(once(connect(path).unref(), "connect")))) await rm(path, { force: true });
  return listen(path);
}

async function listen(address: string): Promise<boolean> {
  try {
    await once(
      createServer((socket) => socket.end())
        .listen(address)
        .unref(),
      "listening",
    );
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return false;
    throw error;
  }
}

function succeeds(work: Promise<unknown>): Promise<boolean> {
  return work.then(
    () => true,
    () => false,
  );
}
