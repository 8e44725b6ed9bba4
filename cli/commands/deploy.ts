import { Command } from "commander";

export const deployCommand = new Command("deploy")
  .description("deploy the whole service to Cloudflare, making its database, queue and keys if they are not there")
  .option("--dry-run", "only build the worker and check its configuration, with no account")
  .action(async ({ dryRun = false }: { dryRun?: boolean }) => {
    const { deploy } = await import("../deploying/deploy.ts");
    await deploy(dryRun);
  });
