/** Equal for two spellings of a question or reference that differ only in case, spacing, quotes, gaps or a last stop. */
export function textKey(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\p{Cf}"'‘’“”]/gu, "")
    .replace(/[–—]/g, "-")
    .replace(/[.?:]$/, "");
}
