import { Miniflare, MiniflareCoreError, type MiniflareOptions } from "miniflare";
import { UserError } from "../../shared/errors.ts";
import type { Files } from "../../shared/runtime/checksums.ts";
import { type Database, migrate } from "./migrate.ts";
import { withWatchdog } from "./watchdog.ts";
import { readDeployedOptions } from "./wrangler-config.ts";

const HOST = "127.0.0.1";

export interface StartOptions {
  /** From `bundleWorker`; the first is the main one. */
  modules: Files;
  /** Variables and secrets, over those of wrangler.toml. */
  variables: Record<string, string>;
  /** By default, any free one. */
  port?: number;
  /** Without one, the database lasts only as long as the worker. */
  databaseFolder?: string;
  /** Gets what the worker logs. By default all but the requests' lines go to standard error. */
  log?: (text: string) => void;
  /** Opens V8's inspector on a free port. */
  isInspected?: boolean;
}

export interface RunningWorker {
  url: string;
  /** Of workerd. */
  pid: number;
  inspector?: URL;
  /** Settles when workerd ends, for whatever reason. */
  ended: Promise<void>;
  stop(): Promise<void>;
}

/** Runs the worker in workerd, with a migrated D1 database and a queue. */
export async function startWorker(options: StartOptions): Promise<RunningWorker> {
  const { modules, variables, port = 0, databaseFolder } = options;
  const deployed = await readDeployedOptions();
  // A caller may be waiting at a port that is known, and must not meet the database as it was.
  if (port !== 0 && databaseFolder) {
    const { compatibilityDate, d1Databases } = deployed;
    const bare = { compatibilityDate, d1Databases, modules: true, script: "export default {}" };
    await (await startMigrated(bare, { databaseFolder, log: options.log })).miniflare.dispose();
  }
  const worker: MiniflareOptions = {
    ...deployed,
    name: "earthmark",
    bindings: { ...deployed.bindings, ...variables },
    modulesRoot: "/",
    modules: Object.entries(modules).map(([name, contents]) => ({
      type: name.endsWith(".js") ? "ESModule" : name.endsWith(".bin") ? "Data" : "CompiledWasm",
      path: `/${name}`,
      contents: contents as Uint8Array<ArrayBuffer>,
    })),
    inspectorPort: options.isInspected ? 0 : undefined,
  };
  const { miniflare, ...running } = await startMigrated(worker, options);
  const inspector = options.isInspected ? await miniflare.getInspectorURL() : undefined;
  return { ...running, inspector, stop: () => miniflare.dispose() };
}

async function startMigrated(
  worker: MiniflareOptions,
  { port = 0, databaseFolder, log = writeFailures }: Pick<StartOptions, "port" | "databaseFolder" | "log">,
): Promise<Pick<RunningWorker, "url" | "pid" | "ended"> & { miniflare: Miniflare }> {
  let onExit = (): void => {};
  const ended = new Promise<void>((resolve) => {
    onExit = resolve;
  });
  let pid = 0;
  let startUpLog: string | undefined = "";
  const onOutput = (text: string): void => {
    if (startUpLog === undefined) log(text);
    else startUpLog += text;
  };

  const miniflare = new Miniflare({
    ...worker,
    // Requests come straight to the worker, not through Miniflare's entry worker, which listens on a spare port.
    unsafeDirectSockets: [{ host: HOST, port }],
    host: HOST,
    d1Persist: databaseFolder,
    // Else Miniflare asks Cloudflare where this machine is.
    cf: false,
    handleRuntimeStdio: (...streams: NodeJS.ReadableStream[]) => {
      for (const stream of streams) stream.setEncoding("utf8").on("data", onOutput);
    },
  });
  try {
    const { origin } = await withWatchdog(
      () => miniflare.unsafeGetDirectURL(),
      (workerd) => {
        pid = workerd.once("exit", onExit).pid ?? 0;
      },
    );
    const db = await miniflare.getD1Database("DB");
    if (databaseFolder && !(await isSound(db))) throw damaged(databaseFolder);
    await migrate(db);
    log(startUpLog);
    startUpLog = undefined;
    return { miniflare, url: origin, pid, ended };
  } catch (error) {
    await miniflare.dispose().catch(() => {});
    // Miniflare keeps a database of its own in the folder, which workerd opens as it starts.
    if (databaseFolder && /SQLITE_(NOTADB|CORRUPT)/.test(startUpLog ?? "")) throw damaged(databaseFolder);
    throw error instanceof MiniflareCoreError ? explain(error, port, startUpLog ?? "") : error;
  }
}

/** Leaves out the requests' lines. */
export function writeFailures(text: string): void {
  process.stderr.write(text.replaceAll(/^\{"requestId":"[^"]*","method".*\n?/gm, ""));
}

async function isSound(db: Database): Promise<boolean> {
  return (await db.prepare("PRAGMA quick_check").raw().then(String, String)) === "ok";
}

function damaged(folder: string): UserError {
  return new UserError(
    `The database in ${folder} is damaged or cannot be read. Put back a copy of that folder, or move it away to start empty.`,
  );
}

function explain(error: MiniflareCoreError, port: number, startUpLog: string): UserError {
  if (error.code === "ERR_ADDRESS_IN_USE") {
    return new UserError(`Port ${port} is in use. Stop what listens there, or pass --port with another number.`);
  }
  const cause = startUpLog.trim().split("\n")[0] || error.message;
  return new UserError(`The worker did not start: ${cause.replace(/^.*Uncaught \w*: /, "")}`);
}
