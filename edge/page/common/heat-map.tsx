import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Alignment } from "../../../shared/grader/types.ts";
import { useLoad } from "./hooks.ts";
import { Failure } from "./parts.tsx";

const MATCHES_SPOKEN = 8;

export function HeatMap({ alignment }: { alignment: Alignment }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const { value: drawing, error } = useLoad(() => import("../../../shared/charts/heat-map.ts"), []);
  useLayoutEffect(() => {
    const plots = drawing?.drawHeatMapInBands(alignment, frame.current?.clientWidth ?? 0) ?? [];
    for (const plot of plots) plot.setAttribute("aria-hidden", "true");
    frame.current?.replaceChildren(...plots);
  }, [drawing, alignment]);
  return (
    <figure>
      <Failure error={error && "The drawing did not load. Check your connection, and reload the page."} />
      <div ref={frame} class="heat-map" role="img" aria-label={strongestMatches(alignment)} />
      <figcaption class="quiet">
        The model answer runs down and the student's across. The stronger a square, the more the grader matched the two
        words.
      </figcaption>
    </figure>
  );
}

function strongestMatches({ reference, answer, plan }: Alignment): string {
  const matches = plan
    .map((masses, i) => ({ i, masses, mass: Math.max(...masses) }))
    .sort((a, b) => b.mass - a.mass)
    .slice(0, MATCHES_SPOKEN)
    .map(({ i, masses, mass }) => `${reference[i]} with ${answer[masses.indexOf(mass)]}`);
  return `The strongest matches: ${matches.join(", ")}.`;
}
