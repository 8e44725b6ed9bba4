import { z } from "zod";
import { UserError } from "../errors.ts";
import { inHexadecimal } from "../hexadecimal.ts";

export type Files = Record<string, Uint8Array>;

export const MANIFEST_FILE = "manifest.json";

export async function sha256(bytes: Uint8Array): Promise<string> {
  return inHexadecimal(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>)));
}

export async function checksumsOf(files: Files): Promise<Record<string, string>> {
  const entries = Object.entries(files).map(async ([name, bytes]) => [name, await sha256(bytes)]);
  return Object.fromEntries(await Promise.all(entries));
}

export const checksumsSchema = z.record(z.string().regex(/^[\w.-]+$/), z.string());

/** What to say of a stored thing that is refused. */
export interface Stored {
  /** Such as "the export in ./model". */
  place: string;
  cure: string;
}

export async function verifyChecksums(files: Files, checksums: Record<string, string>, stored: Stored): Promise<void> {
  for (const [name, checksum] of Object.entries(checksums)) {
    if (!files[name]) throw new UserError(`${name} is missing from ${stored.place}. ${stored.cure}`);
    if ((await sha256(files[name])) !== checksum) {
      throw new UserError(`${name} in ${stored.place} is damaged: its checksum is not the manifest's. ${stored.cure}`);
    }
  }
}

/** Reads a manifest whose `format` and `version` the schema fixes. */
export function parseManifest<Schema extends z.ZodType>(
  bytes: Uint8Array | undefined,
  schema: Schema,
  { place, cure }: Stored,
): z.infer<Schema> {
  if (!bytes) throw new UserError(`${MANIFEST_FILE} is missing from ${place}. ${cure}`);
  let json: { format?: unknown; version?: unknown } | null;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new UserError(`${MANIFEST_FILE} in ${place} is damaged: it is not JSON. ${cure}`);
  }
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  if (path[0] === "version" && typeof json?.version === "number") {
    throw new UserError(
      `${MANIFEST_FILE} in ${place} has format version ${json.version}, which this Earthmark does not know. Upgrade Earthmark.`,
    );
  }
  throw new UserError(
    `${MANIFEST_FILE} in ${place} is damaged: ${path.join(".") || "its content"}: ${message}. ${cure}`,
  );
}
