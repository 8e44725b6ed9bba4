import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../node/paths.ts";
import { checkWritable } from "../../node/storage/check-writable.ts";
import { writeWholeFile } from "../../node/storage/whole-files.ts";
import { UserError } from "../../shared/errors.ts";
import { ownSource } from "./own-source.ts";

const IGNORED = "node_modules/\n.earthmark/\n.wrangler/\n.dev.vars\n";

const README = `# An Earthmark worker

\`\`\`sh
npm install
npm start                                    # serves it on 127.0.0.1:8787
npm run deploy                               # to Cloudflare, with its database, queue and keys
\`\`\`

\`npx wrangler deploy\` ships grading alone, with no database. \`node_modules/earthmark/docs/deploy.md\` tells of both.

To deploy a model that is adapted to your own marks, first run these here. The model is kept in \`.earthmark\`, which git ignores.

\`\`\`sh
npx earthmark train marks.csv
npx earthmark export
\`\`\`
`;

/** Writes a project whose worker `earthmark build` makes, so that updating the package updates the worker. */
export async function initProject(folder: string): Promise<void> {
  await checkWritable(folder, "Name a new folder.");
  await mkdir(folder, { recursive: true });
  const files = {
    "package.json": await packageJson(folder),
    "wrangler.toml": await wranglerToml(),
    ".gitignore": IGNORED,
    "README.md": README,
  };
  const taken = Object.keys(files).find((name) => existsSync(join(folder, name)));
  if (taken) throw new UserError(`${join(folder, taken)} exists, and would be replaced. Name a new folder.`);
  for (const [name, content] of Object.entries(files)) await writeWholeFile(join(folder, name), content);
}

async function packageJson(folder: string): Promise<string> {
  const { dependencies, allowScripts } = JSON.parse(await readOwn("package.json"));
  const project = {
    private: true,
    type: "module",
    scripts: { start: "earthmark serve", deploy: "earthmark deploy" },
    dependencies: { earthmark: ownSource(folder), wrangler: dependencies.wrangler },
    allowScripts,
  };
  return `${JSON.stringify(project, null, 2)}\n`;
}

/** Earthmark's own configuration, with its comments, as seen from a project that has it installed. */
async function wranglerToml(): Promise<string> {
  return (await readOwn("wrangler.toml"))
    .replace("npm run --silent earthmark -- ", "npx --no -- earthmark ")
    .replace("`npm start` and the tests run", "`npm start` runs")
    .replace(/docs\/|edge\//g, "node_modules/earthmark/$&");
}

function readOwn(name: string): Promise<string> {
  return readFile(join(PACKAGE_ROOT, name), "utf8");
}
