import { h, render } from "preact";
import { TakeView } from "./take-view.tsx";
import "./take.css";

// Another link pasted over this one differs only in its fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());

render(h(TakeView, null), document.querySelector("main") as HTMLElement);
