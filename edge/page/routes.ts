import { signal } from "@preact/signals";

export type Route =
  { view: "quizzes" | "try" | "upload" } | { view: "quiz"; quiz: string } | { view: "mark" | "edit"; question: string };

/** The place is kept in the address's fragment, so that reloading, bookmarks and the back button work. */
export function hrefOf({ view, ...names }: Route): string {
  return `#/${[view, ...Object.values(names)].map(encodeURIComponent).join("/")}`;
}

export function go(to: Route): void {
  location.hash = hrefOf(to);
}

function currentRoute(): Route {
  const [, view, escaped = ""] = location.hash.split("/");
  // Unlike decodeURIComponent, this does not throw on an address that was cut short.
  const name = new URLSearchParams(`name=${escaped}`).get("name");
  if (view === "try" || view === "upload") return { view };
  if (name && view === "quiz") return { view, quiz: name };
  if (name && (view === "mark" || view === "edit")) return { view, question: name };
  return { view: "quizzes" };
}

export const route = signal(currentRoute());
addEventListener("hashchange", () => {
  route.value = currentRoute();
});
