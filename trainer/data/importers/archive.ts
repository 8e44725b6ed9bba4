import { readFileSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { parseTar } from "nanotar";
import { UserError } from "../../../shared/errors.ts";

/** Files by their path, with forward slashes and in order. Each is read only when it is asked for. */
export type Archive = Map<string, () => Uint8Array>;

/** What an importer makes: the rows of answer tables, by the table's file name. */
export type Tables = Map<string, Row[]>;
export type Row = Record<string, string | number>;

/** Opens a .zip, a .tar.gz, or a folder, which may itself hold such archives. */
export async function openArchive(path: string): Promise<Archive> {
  const inside = (await stat(path)).isDirectory() ? await readdir(path, { recursive: true }) : [""];
  const entries = inside.flatMap((name) => unpack(join(resolve(path), name).replaceAll(sep, "/")));
  // macOS adds a `._` twin of each file to an archive that it packs.
  return new Map(entries.filter(([name]) => !/\/\._[^/]*$/.test(name)).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function unpack(path: string): [string, () => Uint8Array][] {
  const isZip = /\.zip$/i.test(path);
  if (!isZip && !/\.(tar\.gz|tgz)$/i.test(path)) return [[path, () => readFileSync(path)]];
  const bytes = readFileSync(path);
  try {
    const files = isZip
      ? Object.entries(unzipSync(bytes))
      : parseTar(gunzipSync(bytes)).map(({ name, data = new Uint8Array() }) => [name, data] as const);
    return files.map(([name, data]) => [`${path}/${name}`, () => data]);
  } catch (error) {
    throw new UserError(`${path} is damaged (${(error as Error).message}). Download it again.`);
  }
}

/** Bytes that are not UTF-8 become U+FFFD, as three of Mohler's files need. */
export function readText(archive: Archive, path: string): string {
  const read = archive.get(path);
  if (!read) throw new UserError(`${path} is missing. Import the whole archive, as it was published.`);
  const bytes = read();
  const encoding = { 65534: "utf-16le", 65279: "utf-16be" }[bytes[0] * 256 + bytes[1]] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

export function readLines(archive: Archive, path: string): string[] {
  return readText(archive, path)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== "");
}

export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function parseScore(text: string | undefined, maxScore: number, place: string): number {
  const score = text?.trim() ? Number(text) : Number.NaN;
  if (score >= 0 && score <= maxScore) return score;
  throw new UserError(
    `${place} has "${tidy(text ?? "")}" where a score belongs. Import the archive as it was published.`,
  );
}
