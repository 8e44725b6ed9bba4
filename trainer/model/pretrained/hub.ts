import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { cacheFolder } from "../../../node/paths.ts";
import { checkCacheFolder } from "../../../node/storage/check-writable.ts";
import { writeWholeFile } from "../../../node/storage/whole-files.ts";
import { UserError } from "../../../shared/errors.ts";
import { sha256 } from "../../../shared/runtime/checksums.ts";

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

/** One file of a pretrained model. `source` is a folder, or a name on huggingface.co, which is asked only once. */
export async function pretrainedFile(source: string, file: string): Promise<Uint8Array> {
  if (existsSync(source)) {
    const path = join(source, file);
    if (!existsSync(path)) throw new UserError(`${source} has no ${file}. Name a folder that holds the whole model.`);
    return readFile(path);
  }
  if (!HUB_NAME.test(source)) {
    throw new UserError(`${source} does not exist. Check the path, or name a model on huggingface.co as OWNER/NAME.`);
  }
  const path = cacheFolder("hub", source, file);
  const cached = await readChecked(path);
  if (cached) return cached;
  await checkCacheFolder();
  const bytes = await download(source, file);
  await writeWholeFile(path, bytes);
  await writeWholeFile(`${path}.sha256`, await sha256(bytes));
  return bytes;
}

async function readChecked(path: string): Promise<Uint8Array | undefined> {
  if (!existsSync(path) || !existsSync(`${path}.sha256`)) return undefined;
  const bytes = await readFile(path);
  if ((await sha256(bytes)) === (await readFile(`${path}.sha256`, "utf8"))) return bytes;
  console.error(`warning: ${path} does not match its checksum.`);
  return undefined;
}

/** A plain request, since the hub's client library refuses mirrors that send no ETag. A body cut short rejects. */
async function download(repo: string, path: string): Promise<Uint8Array> {
  const hubUrl = process.env.HF_ENDPOINT || "https://huggingface.co";
  const headers = process.env.HF_TOKEN ? { authorization: `Bearer ${process.env.HF_TOKEN}` } : undefined;
  let reason: string;
  try {
    const response = await fetch(`${hubUrl}/${repo}/resolve/main/${path}`, { headers });
    // A network that wants a login answers every address with a page, which must not be cached as the file.
    const isPage = response.headers.get("content-type")?.startsWith("text/html");
    if (response.ok && !isPage) {
      console.error(`Downloading ${path} of ${repo}.`);
      return new Uint8Array(await response.arrayBuffer());
    }
    await response.body?.cancel();
    reason = response.ok ? "a web page came instead" : `status ${response.status}`;
  } catch (error) {
    const { message, cause } = error as Error & { cause?: { code?: string } };
    reason = cause?.code ?? message;
  }
  throw new UserError(
    `Could not get ${path} of ${repo} from ${hubUrl} (${reason}). ` +
      "Check the name and the connection, or name a folder that holds the model.",
  );
}
