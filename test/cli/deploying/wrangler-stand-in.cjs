// Answers as wrangler 4.86 does, for the account that account.json describes, and refuses what Cloudflare would.
const { appendFileSync, readFileSync, writeFileSync } = require("node:fs");

const account = JSON.parse(readFileSync("account.json", "utf8"));
const args = process.argv.slice(2);
const valueAfter = (flag) => args[args.indexOf(flag) + 1];
const need = (holds, refusal) => {
  if (holds) return;
  console.error(`\x1b[31m✘ [ERROR]\x1b[0m ${refusal}`);
  process.exit(1);
};

const commands = {
  "whoami --json": () => ({ loggedIn: true }),
  "queues info": () => need(account.queues.includes(args[2]), "The queue does not exist."),
  "queues create": () => void account.queues.push(args[2]),
  "d1 list": () => account.databases,
  "d1 create": () => void account.databases.push({ name: args[2], uuid: "new-id" }),
  "d1 execute": () => {
    const [{ database_id }] = JSON.parse(readFileSync(valueAfter("--config"), "utf8")).d1_databases;
    need(args.includes("--remote") && account.databases.some(({ uuid }) => uuid === database_id), "No such database.");
    if (!args.includes("--file")) return [{ results: [] }, { results: account.files.map(({ name }) => ({ name })) }];
    const sql = readFileSync(valueAfter("--file"), "utf8");
    const [, name] = /d1_migrations \(name\) VALUES \('(.*)'\)/.exec(sql);
    need(name !== account.failsAt, "The connection was lost.");
    return account.files.push({ name, sql });
  },
  "deploy --env": () => {
    need(account.queues.length > 0 && account.databases.length > 0, "A binding has nothing behind it.");
    account.deployments++;
    const record = { type: "deploy", targets: ["https://earthmark-quiz.school.example", "Producer for a queue"] };
    appendFileSync(process.env.WRANGLER_OUTPUT_FILE_PATH, `{"type":"wrangler-session"}\n${JSON.stringify(record)}\n`);
  },
  "secret list": () => {
    need(account.deployments > 0 && account.failsAt !== "secrets", "The secrets cannot be listed.");
    return Object.keys(account.secrets).map((name) => ({ name, type: "secret_text" }));
  },
  "secret bulk": () => void Object.assign(account.secrets, JSON.parse(readFileSync(0, "utf8"))),
};

if (!args.includes("--dry-run")) {
  need(account.isLoggedIn, "You are not authenticated.");
  const reply = commands[args.slice(0, 2).join(" ")]();
  writeFileSync("account.json", JSON.stringify(account));
  if (reply) console.log(JSON.stringify(reply));
}
