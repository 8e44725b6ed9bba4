// The real worker, with what Cloudflare would bill counted. GET /meter tells it, and starts the count again.
import worker from "../../edge/worker.ts";

const nothing = () => ({
  requests: 0,
  read: 0,
  written: 0,
  queueOperations: 0,
  queries: 0,
  mostQueries: 0,
  byQuery: {},
});
let used = nothing();
let messagesUnderWay = 0;
let databaseBytes = 0;
/** One for the isolate, as a binding is. */
let queue: { send(...message): Promise<void> };

function metered(env) {
  let queries = 0;
  const count = (statements, results) => {
    used.queries++;
    used.mostQueries = Math.max(used.mostQueries, ++queries);
    for (const [at, { meta }] of results.entries()) {
      databaseBytes = meta.size_after;
      const sql = statements[at].sql.replaceAll(/\s+/g, " ").slice(0, 70);
      used.byQuery[sql] ??= { runs: 0, read: 0, written: 0 };
      used.byQuery[sql].runs++;
      for (const sum of [used, used.byQuery[sql]]) {
        sum.read += meta.rows_read;
        sum.written += meta.rows_written;
      }
    }
    return results;
  };
  const statement = (sql, real) => {
    const all = async () => count([{ sql }], [await real.all()])[0];
    const first = async (column) => {
      const [row] = (await all()).results;
      return row ? (column ? row[column] : row) : null;
    };
    return { sql, real, all, run: all, first, bind: (...values) => statement(sql, real.bind(...values)) };
  };
  const DB = {
    prepare: (sql) => statement(sql, env.DB.prepare(sql)),
    batch: async (statements) => count(statements, await env.DB.batch(statements.map(({ real }) => real))),
  };
  queue ??= {
    send(...message) {
      used.queueOperations++;
      messagesUnderWay++;
      return env.REGRADE_QUEUE.send(...message);
    },
  };
  return { ...env, DB, REGRADE_QUEUE: queue };
}

export default {
  async fetch(request, env, context) {
    if (!request.url.endsWith("/meter")) {
      used.requests++;
      return worker.fetch(request, metered(env), context);
    }
    while (messagesUnderWay > 0) await scheduler.wait(50);
    const reply = Response.json({ ...used, databaseBytes });
    used = nothing();
    return reply;
  },
  async queue(batch, env) {
    // A message is written, read and deleted. Its delivery is a request too.
    used.queueOperations += 2;
    used.requests++;
    await worker.queue(batch, metered(env));
    if (batch.messages[0].attempts === 1) messagesUnderWay--;
  },
};
