import { h, render } from "preact";
import type { LaunchStep } from "../../../shared/api/platforms.ts";
import { LaunchView } from "./launch-view.tsx";
import { takeStep } from "./steps.ts";

const main = document.querySelector("main") as HTMLElement;
const step: LaunchStep = JSON.parse(main.dataset.step as string);

const stop = await takeStep(step);
if (stop) {
  main.replaceChildren();
  render(h(LaunchView, stop), main);
}
