import { UserError } from "../shared/errors.ts";

const PERMISSION = { cause: "permission is denied", cure: "Change its permissions, or name another place." };
const FULL = { cause: "the disk is full", cure: "Free some space, and run the command again." };

const FILE_FAULTS: Record<string, { cause: string; cure: string } | undefined> = {
  ENOENT: { cause: "there is no such file or folder", cure: "Check its name and folder." },
  ENOTDIR: { cause: "a file stands where a folder is needed", cure: "Name a folder, or move that file." },
  EEXIST: { cause: "a file stands in the way", cure: "Name another place, or move that file." },
  EISDIR: { cause: "it is a folder", cure: "Name a file." },
  ENAMETOOLONG: { cause: "the name is too long", cure: "Choose a shorter one." },
  EROFS: { cause: "the disk is read-only", cure: "Name another place." },
  EACCES: PERMISSION,
  EPERM: PERMISSION,
  ENOSPC: FULL,
  EDQUOT: FULL,
};

export function causeOf({ code = "", message }: NodeJS.ErrnoException): string {
  return FILE_FAULTS[code]?.cause ?? message;
}

/** One line for what the user can mend: their own mistake, or the system's refusal. Undefined for a fault of ours. */
export function describeMistake(error: unknown): string | undefined {
  if (error instanceof UserError) return error.message;
  if (!(error instanceof Error && "syscall" in error)) return undefined;
  const { code = "", path } = error as NodeJS.ErrnoException;
  const fault = FILE_FAULTS[code];
  // A write that fills the disk names no path.
  if (fault === FULL) return `${path ?? "A file"} cannot be written: ${fault.cause}. ${fault.cure}`;
  return fault && path !== undefined ? `${path}: ${fault.cause}. ${fault.cure}` : error.message;
}
