import { join, relative } from "node:path";
import { isImportDeclaration, isInterfaceDeclaration, isTypeAliasDeclaration, type SourceFile } from "typescript/ast";
import { API, type Checker, TypeFormatFlags } from "typescript/sync";
import { PACKAGE_ROOT } from "../../node/paths.ts";

const IN_FULL = TypeFormatFlags.InTypeAlias | TypeFormatFlags.NoTruncation | TypeFormatFlags.MultilineObjectLiterals;

/** The declaration files of `entries` and of what they import, by path. None of them needs zod. */
export function plainDeclarations(entries: string[]): Record<string, string> {
  const api = new API({ cwd: PACKAGE_ROOT });
  try {
    const { options } = api.parseConfigFile(join(PACKAGE_ROOT, "tsconfig.json"));
    const roots = entries.map((entry) => join(PACKAGE_ROOT, entry));
    const program = api.createProgram(roots, { ...options, types: [], noEmit: false, declaration: true });
    const declarations: Record<string, string> = {};
    for (const name of program.getSourceFileNames()) {
      const file = program.getSourceFile(name);
      if (!file || file.isDeclarationFile) continue;
      declarations[relative(PACKAGE_ROOT, name).replace(/\.ts$/, ".d.ts")] = file.text.includes('from "zod"')
        ? spellOut(file, program.getProject().checker)
        : [...program.getDeclarationEmit([name]).outputFiles.values()][0].text;
    }
    return declarations;
  } finally {
    api.close();
  }
}

/** A file of schemas without them: each type that is inferred from one is written out as the compiler sees it. */
function spellOut(file: SourceFile, checker: Checker): string {
  const statements = file.statements.flatMap((statement) => {
    if (isImportDeclaration(statement)) return statement.getText().startsWith("import type") ? statement.getText() : [];
    if (isInterfaceDeclaration(statement)) return statement.getText();
    if (!isTypeAliasDeclaration(statement) || statement.typeParameters) return [];
    const type = checker.getTypeAtLocation(statement.name);
    return `export type ${statement.name.text} = ${checker.typeToString(type, undefined, IN_FULL)};`;
  });
  return `${statements.join("\n")}\n`;
}
