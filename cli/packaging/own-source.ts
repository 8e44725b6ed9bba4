import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { PACKAGE_ROOT } from "../../node/paths.ts";

/**
 * How a project in `folder` can depend on this very Earthmark: by the archive or the commit that it was installed
 * from, else by its folder. Never by a bare version, which would trust whoever holds the name in the registry.
 */
export function ownSource(folder: string): string {
  const asDependency = (path: string): string => `file:${relative(realpathSync(folder), path).replaceAll(sep, "/")}`;
  const modules = dirname(PACKAGE_ROOT);
  const lock = join(modules, ".package-lock.json");
  const installed = existsSync(lock) ? JSON.parse(readFileSync(lock, "utf8")).packages : undefined;
  const source: string | undefined = installed?.["node_modules/earthmark"]?.resolved;
  if (source && !source.startsWith("file:")) return source;
  const archive = source && resolve(dirname(modules), source.slice("file:".length));
  return asDependency(archive && existsSync(archive) ? archive : PACKAGE_ROOT);
}
