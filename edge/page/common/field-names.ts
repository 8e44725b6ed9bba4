import type { FieldError } from "../../../shared/api/problem.ts";

export const PLATFORM_LABELS = {
  issuer: "Platform ID (issuer)",
  clientId: "Client ID",
  deploymentId: "Deployment ID",
  loginUrl: "Authentication request URL",
  tokenUrl: "Access token URL",
  keysUrl: "The platform's keyset URL",
  siteUrl: "Address of its site",
};

const LABELS: Record<string, string> = {
  ...PLATFORM_LABELS,
  question: "Question",
  references: "Model answer",
  rubric: "Rubric",
  showFeedback: "Students see feedback",
  items: "Ticks",
  keyPoints: "Key points",
  maxScore: "Out of",
  step: "In steps of",
  strictness: "Strictness",
  examples: "Part credit",
  quiz: "Name of the quiz",
  answer: "Student's answer",
};

/** A field of the API as the page labels it: `references.1` is “Model answer 2”. */
export function labelOf(field: string): string {
  const [name, place] = field.split(".");
  return `“${LABELS[name] ?? name}${name === "references" && Number(place) > 0 ? ` ${Number(place) + 1}` : ""}”`;
}

/** The service words a fault for a program's author. */
export function faultInWords({ field, message }: FieldError): string {
  const [, sign, limit, unit = ""] = /^Too (?:big|small).*([<>])=?([\d.]+)( \w+)?/.exec(message) ?? [];
  if (!sign) return `${labelOf(field)}: ${message}`;
  const bound = `${sign === "<" ? "at most" : "at least"} ${Number(limit).toLocaleString("en")}${unit}`;
  return `${labelOf(field)} must ${unit ? "have" : "be"} ${bound}.`;
}
