import { checkBytes } from "../../../shared/tables/formats/limits.ts";
import type { TableFile } from "../../../shared/tables/formats/sheet.ts";
import { inFile } from "../../../shared/tables/messages.ts";

/** A file that is too large is refused before any of it is read. */
export async function tableFileOf(file: File): Promise<TableFile> {
  inFile(file.name, () => checkBytes(file.size));
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}
