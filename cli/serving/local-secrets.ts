import { randomBytes, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { link, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { workFolder } from "../../node/paths.ts";
import { makeIgnoredFolder } from "../../node/storage/make-folder.ts";

/** The secret from the environment, else the one kept from an earlier start, else a new one. */
export async function localSecret(name: string): Promise<{ value: string; path?: string }> {
  const given = process.env[name]?.trim();
  if (given) return { value: given };
  const path = join(await makeIgnoredFolder(workFolder("secrets")), name);
  if (!existsSync(path)) {
    // Linking fails if the file is there by now, so servers that start together agree on one secret.
    const draft = `${path}.${randomUUID()}.part`;
    await writeFile(draft, randomBytes(24).toString("hex"), { mode: 0o600 });
    await link(draft, path).catch((error: unknown) => {
      if (!existsSync(path)) throw error;
    });
    await rm(draft);
  }
  return { value: (await readFile(path, "utf8")).trim(), path };
}
