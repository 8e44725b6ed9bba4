const FENCE = /^[ \t]*(?:`{3,}|~{3,})[\w-]*[ \t]*$/gm;

/**
 * Text that was pasted from a chat or a wiki, with its Markdown code fence made into empty lines, so that rows keep
 * their numbers. A fence after a quotation mark may lie inside a cell, as part of a student's code, and opens nothing.
 */
export function withoutCodeFence(text: string): string {
  const opening = text.search(FENCE);
  if (opening < 0 || text.lastIndexOf('"', opening) >= 0) return text;
  const closing = [...text.matchAll(FENCE)].at(-1)?.index;
  if (closing === opening) return text;
  return text.replace(FENCE, (fence, at: number) => (at === opening || at === closing ? "" : fence));
}
