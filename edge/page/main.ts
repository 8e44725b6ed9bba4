import { h, render } from "preact";
import { App } from "./app.tsx";
import "./styles/index.css";

render(h(App, null), document.getElementById("app") as HTMLElement);
