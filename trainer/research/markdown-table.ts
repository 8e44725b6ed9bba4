export function markdownTable(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function printTable([header, ...rows]: string[][]): void {
  console.log(`${markdownTable(header, rows)}\n`);
}
