import type { MiddlewareHandler } from "hono";
import { LIMITS } from "../../shared/grader/limits.ts";
import { fieldProblem } from "./problems.ts";

const MOST_DISCARDED_BYTES = 32 * LIMITS.bodyBytes;
const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** Not Hono's `bodyLimit`, which keeps its lock on a body in chunks, so that the rest cannot be discarded. */
export const limitBody: MiddlewareHandler = async (c, next) => {
  const { body, headers } = c.req.raw;
  const statedBytes = headers.has("Transfer-Encoding") ? null : headers.get("Content-Length");
  if (statedBytes !== null) checkSize(Number(statedBytes));
  else if (body) c.req.raw = new Request(c.req.raw, { body: await readChunks(body) });
  return next();
};

async function readChunks(body: ReadableStream<Uint8Array>): Promise<Uint8Array> {
  const bytes = new Uint8Array(LIMITS.bodyBytes);
  let size = 0;
  for await (const chunk of body.values({ preventCancel: true })) {
    checkSize(size + chunk.length);
    bytes.set(chunk, size);
    size += chunk.length;
  }
  return bytes.slice(0, size);
}

function checkSize(bytes: number): void {
  if (bytes <= LIMITS.bodyBytes) return;
  throw fieldProblem("body", `It is over ${LIMITS.bodyBytes / 2 ** 20} MiB. Split the request.`, 413);
}

/** Hono would put U+FFFD for each byte that is not UTF-8, and a text in another encoding would be graded garbled. */
export const requireUtf8: MiddlewareHandler = async (c, next) => {
  if (!c.req.raw.body) return next();
  const bytes = await c.req.arrayBuffer();
  try {
    Object.assign(c.req.bodyCache, { text: Promise.resolve(UTF8.decode(bytes)) });
  } catch {
    throw fieldProblem("body", "It is not UTF-8. Save or send it in that encoding.", 400);
  }
  return next();
};

/** workerd hangs up on a body that nobody read, and a caller who is still sending then sees a reset, not our reply. */
export async function discardBody({ body }: Request): Promise<void> {
  if (!body || body.locked) return;
  let bytes = 0;
  try {
    for await (const chunk of body) {
      bytes += chunk.length;
      if (bytes > MOST_DISCARDED_BYTES) return;
    }
  } catch {
    // The caller has gone, so there is nobody to tell.
  }
}
