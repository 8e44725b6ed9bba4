import type { Sheet } from "./sheet.ts";
import type { XlsxParts } from "./xlsx-parts.ts";

/** A pasted picture floats over the sheet, and leaves its cell empty. It belongs to the cell under its top left corner. */
export function findPictures(parts: XlsxParts, sheetPath: string): Sheet["pictures"] {
  const drawing = parts.links(sheetPath).find(({ type, path }) => type === "drawing" && parts.has(path));
  if (!drawing) return undefined;
  const pictures: Sheet["pictures"] = [];
  const last = { row: 0, col: 0 };
  let corner: (typeof pictures)[number] | undefined;
  parts.visit(drawing.path, {
    close(name, text) {
      if (name === "row" || name === "col") last[name] = Number(text);
      if (name === "from") corner = { row: last.row + 1, column: last.col };
      if (name === "pic" && corner) pictures.push(corner);
      if (name === "pic" || name.endsWith("Anchor")) corner = undefined;
    },
  });
  return pictures;
}
