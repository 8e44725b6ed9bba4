import { Command } from "commander";

export const importCommand = new Command("import")
  .description("turn the published Mohler, SemEval-2013, SAF and STS Benchmark archives into answer tables")
  .argument("<archive...>", "a .zip, a .tar.gz, or a folder that holds archives, packed or not")
  .requiredOption("--out <folder>", "where to write the tables")
  .option("--force", "replace tables that are there already and differ")
  .action(async (archives: string[], { out, force }: { out: string; force?: boolean }) => {
    const { importArchives } = await import("../../trainer/data/importers/import-archives.ts");
    for (const { path, answers } of await importArchives(archives, out, { force })) {
      console.log(`${path}: ${answers} answers`);
    }
  });
