export function printTable([header, ...rows]: string[][]): void {
  console.log(`${[header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}
