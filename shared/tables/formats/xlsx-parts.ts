import { unzipSync } from "fflate";
import { Parser } from "htmlparser2";
import { UserError } from "../../errors.ts";
import { decodeText } from "./decode-text.ts";
import { checkBytes, checkDepth } from "./limits.ts";

export type Attributes = Record<string, string | undefined>;

export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  /** `text` is what the element holds after its last child: all of it, for a leaf. */
  close?(name: string, text: string): void;
}

export function damagedWorkbook(): UserError {
  return new UserError("the workbook is damaged or incomplete. Open it in a spreadsheet and save it again.");
}

/** The XML files inside a workbook. Its size is checked from the archive's index, before anything is inflated. */
export class XlsxParts {
  private readonly files: Record<string, Uint8Array>;

  constructor(bytes: Uint8Array) {
    try {
      let total = 0;
      unzipSync(bytes, {
        filter({ size, originalSize }) {
          total += Math.max(size, originalSize);
          checkBytes(total, " once unzipped");
          // Deflate adds a few bytes at worst, so such an index understates the size.
          if (size > originalSize * 1.2 + 256) throw damagedWorkbook();
          return false;
        },
      });
      this.files = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/i.test(name) });
    } catch (error) {
      throw error instanceof UserError ? error : damagedWorkbook();
    }
  }

  has(path: string): boolean {
    return Object.hasOwn(this.files, path);
  }

  text(path: string): string {
    if (!this.has(path)) throw damagedWorkbook();
    return decodeText(this.files[path], "utf-8").text;
  }

  /** Streams through a part, with namespace prefixes dropped from the elements' names. */
  visit(path: string, { open, close }: XmlVisitor): void {
    const local = (name: string): string => name.slice(name.indexOf(":") + 1);
    let text = "";
    let depth = 0;
    const parser = new Parser(
      {
        onopentag(name, attributes) {
          checkDepth(++depth);
          text = "";
          open?.(local(name), attributes);
        },
        ontext(piece) {
          text += piece;
        },
        onclosetag(name) {
          depth--;
          close?.(local(name), text);
        },
      },
      { xmlMode: true },
    );
    parser.write(this.text(path).replace(/\r\n?/g, "\n"));
    if (depth > 0) throw damagedWorkbook();
  }

  /** The other parts that a part refers to. */
  links(path: string): { id?: string; type: string; path: string }[] {
    const index = path.replace(/[^/]*$/, "_rels/$&.rels");
    const folder = path.split("/").slice(0, -1);
    return (this.has(index) ? this.all(index, "Relationship") : []).map(({ Id, Type = "", Target = "" }) => {
      const steps = Target.startsWith("/") ? [] : [...folder];
      for (const step of Target.split("/"))
        if (step === "..") steps.pop();
        else if (step) steps.push(step);
      return { id: Id, type: Type.slice(Type.lastIndexOf("/") + 1), path: steps.join("/") };
    });
  }

  /** The attributes of every element of that name. */
  all(path: string, element: string): Attributes[] {
    const found: Attributes[] = [];
    this.visit(path, { open: (name, attributes) => name === element && found.push(attributes) });
    return found;
  }
}
