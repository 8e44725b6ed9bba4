import { Command } from "commander";

export const initCommand = new Command("init")
  .description("write a worker project that deploys Earthmark")
  .argument("<dir>", "the folder to write; no file in it is replaced")
  .action(async (folder: string) => {
    const { initProject } = await import("../packaging/init-project.ts");
    await initProject(folder);
    console.log(`Wrote a worker project in ${folder}. In that folder:
  npm install
  npm start              serves it on this machine
  npx wrangler deploy    deploys it; README.md has the steps`);
  });
