import type { Estimate } from "../../../cli/evaluation/bootstrap.ts";
import { markdownTable } from "../markdown-table.ts";
import type { Errors, TestFigures } from "./figures.ts";
import { CLAIMS, ROWS, type Row, type TableName, TESTS } from "./rows.ts";
import type { Summary } from "./summary.ts";

const NOT_RUN = "not run";

/** The Markdown tables, by the name of their place in the page. */
export function renderTables(summary: Summary): Record<string, string> {
  const grading = (table: TableName) => ({
    [`${table} head`]: gradingTable(summary, table, "head"),
    [`${table} served`]: gradingTable(summary, table, "served"),
  });
  return {
    ...grading("3"),
    "3 claims": claimsTable(summary),
    ...grading("5"),
    ...grading("6"),
    "7 lambda": lambdaTable(summary),
    "sts figures": similarityTable(summary),
    runs: runsTable(summary),
  };
}

/** Replaces what stands between each `<!-- figures: NAME -->` and the next `<!-- end -->`. */
export function fillPage(page: string, tables: Record<string, string>): string {
  return page.replace(
    /(<!-- figures: (.+?) -->)[\s\S]*?(<!-- end -->)/g,
    (_, start, name, end) => `${start}\n${tables[name]}\n${end}`,
  );
}

function gradingTable(summary: Summary, table: TableName, kind: "head" | "served"): string {
  const tests = TESTS[table];
  const rows = rowsOf(table).filter(({ system }) => kind === "head" || system !== "tf-idf");
  const lines = tests.flatMap((test) =>
    rows.map((row) => {
      const figures = figuresOf(summary, row, test)?.[kind];
      const cells = [figures?.pooled, figures?.perQuestion].flatMap((errors) => errorCells(errors));
      return [...(tests.length > 1 ? [test] : []), ...nameCells(row), row.published[test] ?? "–", ...cells];
    }),
  );
  const measures = ["Pooled r", "RMSE", "MAE", "Per question r", "RMSE", "MAE"];
  return markdownTable(
    [...(tests.length > 1 ? ["Test"] : []), "Row", "System", "Paper: r / RMSE / MAE", ...measures],
    lines,
  );
}

function claimsTable({ gains }: Summary): string {
  const marked = (gain: Estimate): string => {
    const text = `${gain.value > 0 ? "+" : ""}${estimate(gain)}`;
    return gain.low > 0 || gain.high < 0 ? `**${text}**` : text;
  };
  const lines = CLAIMS.map(({ claim, rows }) => [
    claim,
    rows.map((id) => id.split("/")[1]).join(", "),
    ...[gains[claim]?.head, gains[claim]?.served].flatMap((errors) => errorCells(errors, marked)),
  ]);
  return markdownTable(["Claim", "Rows", "Head: r", "RMSE", "MAE", "Served: r", "RMSE", "MAE"], lines);
}

function lambdaTable({ rows }: Summary): string {
  const published = { 20: "0.026, 0.50", 10: "0.0306, 0.39", 1: "0.1414, 0.079", 0.1: "2.0098, 0.017" };
  const lines = Object.entries(published)
    .sort(([a], [b]) => Number(b) - Number(a))
    .map(([lambda, figures]) => {
      const trial = rows["7/all"]?.lambdas?.find((each) => each.lambda === Number(lambda));
      if (!trial) return [lambda, figures, ...new Array(5).fill(NOT_RUN)];
      const { meanDistance, error, convergedError, exactMs, sinkhornMs } = trial;
      return [
        lambda,
        figures,
        ...[meanDistance, error, convergedError, exactMs, sinkhornMs].map((value) => value.toFixed(3)),
      ];
    });
  const ours = ["Mean exact distance", "Error", "Error when converged", "Exact, ms", "Sinkhorn, ms"];
  return markdownTable(["λ", "Paper: error, Sinkhorn's time / exact time", ...ours], lines);
}

function similarityTable(summary: Summary): string {
  const lines = rowsOf("sts").map((row) => [
    ...nameCells(row),
    row.published.dev ?? "–",
    ...TESTS.sts.flatMap((test) => {
      const figures = figuresOf(summary, row, test)?.similarity;
      return figures ? [estimate(figures.pearson), estimate(figures.spearman)] : [NOT_RUN, NOT_RUN];
    }),
  ]);
  const measures = ["Dev Pearson", "Spearman", "Test Pearson", "Spearman"];
  return markdownTable(["Row", "System", "Study, dev: Pearson / Spearman", ...measures], lines);
}

/** Rows that were run alike share a line. */
function runsTable({ rows }: Summary): string {
  const runs = new Map<string, { ids: string[]; seconds: number }>();
  for (const { id } of ROWS) {
    const row = rows[id];
    const key = row ? `${row.seed} | ${row.vectors ?? "none"}` : `${NOT_RUN} | ${NOT_RUN}`;
    const { ids, seconds } = runs.get(key) ?? { ids: [], seconds: 0 };
    runs.set(key, { ids: [...ids, id], seconds: seconds + (row?.cpuSeconds ?? 0) });
  }
  const lines = [...runs].map(([key, { ids, seconds }]) => [ids.join(", "), key, (seconds / 60).toFixed(1)]);
  return markdownTable(["Rows", "Seed", "Vectors", "Processor minutes"], lines);
}

const rowsOf = (table: TableName): Row[] => ROWS.filter((row) => row.table === table);
const nameCells = ({ id, system }: Row): string[] => [
  id.split("/")[1],
  system === "tf-idf" ? "TF-IDF" : `\`${system}\``,
];
const figuresOf = ({ rows }: Summary, { id }: Row, test: string): TestFigures | undefined => rows[id]?.tests[test];

function errorCells(errors: Errors | undefined, show = estimate): string[] {
  return errors ? [errors.r, errors.rmse, errors.mae].map(show) : [NOT_RUN, NOT_RUN, NOT_RUN];
}

/** JSON keeps a figure that is not defined as null. */
function estimate({ value, low, high }: Estimate): string {
  const shown = (figure: number, decimals: number): string =>
    Number.isFinite(figure) ? figure.toFixed(decimals) : "–";
  return `${shown(value, 3)} (${shown(low, 2)}, ${shown(high, 2)})`;
}
