import type { STUDY_RECIPES } from "../../fit/study-recipes.ts";

export const TABLES = ["3", "5", "6", "7", "sts"] as const;
export type TableName = (typeof TABLES)[number];

export interface Row {
  /** Such as `3/13`: the table, and the row in it. */
  id: string;
  table: TableName;
  system: keyof typeof STUDY_RECIPES | "tf-idf";
  /** By test set, as printed: r / RMSE / MAE, or for the STS study Pearson / Spearman. */
  published: Record<string, string>;
}

export const MOHLER_TEST = "mohler";

/** Each table's test sets, in the order of a row's published figures. */
export const TESTS: Record<TableName, string[]> = {
  3: [MOHLER_TEST],
  5: ["unseen-answers", "unseen-questions", "unseen-domains"],
  6: [MOHLER_TEST],
  7: [],
  sts: ["dev", "test"],
};

function rowsOf(table: TableName, rows: [string, Row["system"], ...string[]][]): Row[] {
  return rows.map(([name, system, ...figures]) => ({
    id: `${table}/${name}`,
    table,
    system,
    published: Object.fromEntries(figures.map((figure, at) => [TESTS[table][at], figure])),
  }));
}

export const ROWS: Row[] = [
  ...rowsOf("3", [
    ["1", "tf-idf", "0.327 / 1.022 / –"],
    ["6", "lstm-last-l2", "0.600 / 1.101 / 0.91"],
    ["7", "lstm-emd-l2", "0.46 / 1.28 / 0.96"],
    ["8", "lstm-max-l2", "0.411 / 1.60 / 1.12"],
    ["9", "lstm-avg-l2", "0.393 / 1.58 / 1.16"],
    ["10", "vectors-emd-svor", "0.355 / 1.073 / 0.77"],
    ["11", "lstm-max-svor", "0.522 / 0.973 / 0.83"],
    ["12", "lstm-avg-svor", "0.571 / 0.95 / 0.63"],
    ["13", "lstm-emd-svor", "0.550 / 0.830 / 0.490"],
    ["13-unaugmented", "lstm-emd-svor-unaugmented"],
    ["13-softmax", "lstm-emd-softmax"],
    ["14", "lstm-emd-logits", "0.649 / 1.135 / 0.657"],
  ]),
  ...rowsOf("5", [
    ["tf-idf", "tf-idf"],
    ["1", "vectors-emd-svor", "0.211 / 0.845 / 0.749", "0.125 / 1.096 / 0.806", "0.189 / 1.131 / 0.732"],
    ["2", "lstm-last-l2", "0.076 / 1.010 / 0.777", "0.087 / 1.026 / 0.803", "0.137 / 1.038 / 0.790"],
    ["3", "lstm-emd-logits", "0.434 / 0.780 / 0.561", "0.134 / 1.065 / 0.761", "0.187 / 1.136 / 0.796"],
    ["4", "lstm-emd-svor", "0.554 / 0.758 / 0.469", "0.157 / 0.996 / 0.738", "0.237 / 0.958 / 0.705"],
  ]),
  ...rowsOf("6", [
    ["tf-idf", "tf-idf"],
    ["2", "lstm-emd-svor", "0.61 / 0.77 / 0.42"],
  ]),
  ...rowsOf("7", [["all", "lstm-emd-svor"]]),
  ...rowsOf("sts", [
    ["tf-idf", "tf-idf"],
    ["non-crossing", "bert-non-crossing", "0.494 / 0.587"],
    ["crossing", "bert-crossing", "0.605 / 0.606"],
    ["frozen", "cross-encoder-frozen", "about 0.7 / –"],
    ["frozen-plain", "cross-encoder-frozen-plain", "about 0.7 / –"],
    ["fine-tuned", "cross-encoder", "0.772 / 0.781"],
  ]),
];

/** The paper's claims about table 3: that the first row does better than the second. */
export const CLAIMS: { claim: string; rows: [string, string] }[] = [
  { claim: "EMD over average", rows: ["3/13", "3/12"] },
  { claim: "EMD over maximum", rows: ["3/13", "3/11"] },
  { claim: "All states over the last", rows: ["3/13", "3/6"] },
  { claim: "All states over the last, both by L2", rows: ["3/7", "3/6"] },
  { claim: "States over plain vectors", rows: ["3/13", "3/10"] },
  { claim: "SVOR over L2", rows: ["3/13", "3/7"] },
  { claim: "SVOR over logits", rows: ["3/13", "3/14"] },
  { claim: "SVOR over softmax", rows: ["3/13", "3/13-softmax"] },
  { claim: "Augmentation over none", rows: ["3/13", "3/13-unaugmented"] },
];
