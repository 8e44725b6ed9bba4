import { html, raw } from "hono/html";
import { modelAnswersOf } from "../../../shared/grader/rubric/scheme/items.ts";
import { roundTo } from "../../../shared/numbers.ts";
import type { GradedRow } from "../statistics.ts";
import {
  agreementSection,
  breakdownSections,
  decimal,
  headline,
  percent,
  type Results,
  reviewSection,
  type Section,
} from "../summary.ts";
import type { Outcome } from "../trial.ts";
import { calibrationPlot, heatMap, marksPlot, reviewPlot } from "./plots.ts";
import { STYLE } from "./style.ts";

type Markup = ReturnType<typeof html>;

const SHOWN_CHARACTERS = 1500;

/** One file with no scripts and no links. The `html` tag escapes every value that is not `raw`. */
export async function reportPage(
  results: Results,
  rows: readonly GradedRow[],
  worst: readonly Outcome[],
): Promise<string> {
  const page = await html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
  <title>Earthmark on ${results.table}</title>
  <style>${raw(STYLE)}</style>
</head>
<body><main>
  <h1>Earthmark on ${results.table}</h1>
  <p class="quiet">${headline(results)} ${results.notes.join(" ")}</p>
  ${results.warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
  <p class="verdict">${verdict(results)}</p>
  ${table(agreementSection(results))}
  <div class="plots">
    ${figure("Marks against marks", marksPlot(rows), "Larger dots hold more answers. Orange dots are misses; above the line, the grader is more lenient.")}
    ${figure("Calibration", calibrationPlot(rows), "Each dot is a tenth of the answers. Below the line, the grader is surer than it should be.")}
    ${figure("What review leaves", reviewPlot(rows, results), "The most doubtful answers are reviewed first. The dot is the present setting; the dashed line, reviewing at random.")}
  </div>
  ${[reviewSection(results), ...breakdownSections(results)].map(table)}
  <h2>The worst misses</h2>
  <p class="quiet">${worst.length ? "At most two per question. A heat map shows how the model answer's words (down) were matched to the student's (across)." : "There were none."}</p>
  ${worst.map(miss)}
</main></body>
</html>
`;
  return page.toString();
}

function verdict({ mae, maxScore, baselines, reviewShare, missRateUnreviewed }: Results): Markup {
  const review =
    reviewShare < 1
      ? html`It sends <b>${percent(reviewShare)}</b> of the answers to review. Of the rest, <b>${percent(missRateUnreviewed)}</b> are more than a fifth of the scale off.`
      : "It sends every answer to review.";
  return html`On a scale of ${maxScore}, the grader's mark is on average <b>${decimal(mae)}</b> from the teacher's; one mark for all would be ${decimal(baselines.constant.mae)} off. ${review}`;
}

function table({ title, explanation, labels, header, rows }: Section): Markup {
  const kind = (column: number): string => (column < labels ? "label" : "figure");
  const heading = (cell: string, i: number): Markup =>
    cell ? html`<th scope="col" class="${kind(i)}">${cell}</th>` : html`<td></td>`;
  const cell = (text: string, i: number): Markup =>
    i ? html`<td class="${kind(i)}">${text}</td>` : html`<th scope="row" class="label">${text}</th>`;
  return html`<h2>${title}</h2>
  <p class="quiet">${explanation}</p>
  <div class="scrolls" tabindex="0"><table>
    <thead><tr>${header.map(heading)}</tr></thead>
    <tbody>${rows.map((cells) => html`<tr>${cells.map(cell)}</tr>`)}</tbody>
  </table></div>`;
}

function figure(title: string, svg: string, caption: string): Markup {
  return html`<figure><h2>${title}</h2>${raw(svg)}<figcaption>${caption}</figcaption></figure>`;
}

function miss({ trial: { question }, answer, grade }: Outcome): Markup {
  const text = (whole: string): Markup =>
    html`<dd>${whole.length > SHOWN_CHARACTERS ? `${whole.slice(0, SHOWN_CHARACTERS)}…` : whole}</dd>`;
  const { alignment } = grade;
  const status = [
    `confidence ${percent(grade.confidence)}`,
    grade.needsReview ? "sent to review" : "not sent to review",
    ...grade.flags,
  ];
  return html`<article>
    <h3>Teacher ${roundTo(answer.score, 2)}, grader ${roundTo(grade.score, 2)}, out of ${grade.maxScore}</h3>
    <p class="quiet">Question ${question.id} · ${status.join(" · ")}</p>
    <dl>
      ${question.question && html`<dt>Question</dt>${text(question.question)}`}
      <dt>Model answer</dt>${modelAnswersOf(question).map(text)}
      ${grade.items && html`<dt>Items met</dt>${text(grade.items.flatMap((item) => (item.met ? [item.text] : [])).join("; ") || "(none)")}`}
      <dt>Student</dt>${text(answer.answer.trim() || "(blank)")}
    </dl>
    ${alignment?.answer.length && alignment.reference.length ? html`<div class="scrolls" tabindex="0">${raw(heatMap(alignment))}</div>` : ""}
  </article>`;
}
