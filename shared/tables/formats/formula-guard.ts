/** A spreadsheet runs a cell that starts with one of these signs, some even after spaces. */
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const HARMLESS = /^'*(?:[+-]\d+(?:[.,]\d+)?|-)$/;

// Text that already starts with apostrophes gets one more, so that the guard can always be undone.
function needsGuard(text: string): boolean {
  return FORMULA.test(text) && !HARMLESS.test(text);
}

export function guardFormula(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && needsGuard(cell) ? cell.slice(1) : cell;
}
