import { signal } from "@preact/signals";

export type Route =
  | { view: "quizzes" | "try" | "upload" | "write" | "course" }
  | { view: "quiz" | "late"; quiz: string }
  | { view: "student"; quiz: string; student: string }
  | { view: "mark" | "edit"; question: string };

/** The place is kept in the address's fragment, so that reloading, bookmarks and the back button work. */
export function hrefOf({ view, ...names }: Route): string {
  return `#/${[view, ...Object.values(names)].map(encodeURIComponent).join("/")}`;
}

export function go(to: Route): void {
  location.hash = hrefOf(to);
}

function currentRoute(): Route {
  const [, view, ...escaped] = location.hash.split("/");
  // Unlike decodeURIComponent, this does not throw on an address that was cut short.
  const [name, student] = escaped.map((text) => new URLSearchParams(`name=${text}`).get("name"));
  if (view === "try" || view === "upload" || view === "write" || view === "course") return { view };
  if (name && (view === "quiz" || view === "late")) return { view, quiz: name };
  if (name && student && view === "student") return { view, quiz: name, student };
  if (name && (view === "mark" || view === "edit")) return { view, question: name };
  return { view: "quizzes" };
}

export const route = signal(currentRoute());
addEventListener("hashchange", () => {
  route.value = currentRoute();
});
