import type { VNode } from "preact";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z";
const PATHS = {
  covered: `${RING}M8 12.4l2.8 2.8 5.2-6`,
  partial: `${RING}M8 12h8`,
  missing: `${RING}M9 9l6 6m0-6-6 6`,
  warning: `${RING}M12 7.5v5.5m0 3.4v.1`,
  back: "M14.5 6l-6 6 6 6",
  upload: "M12 15V4m-4.5 4.5L12 4l4.5 4.5M4.5 15v4.5h15V15",
};

/** Only ever beside words that say the same. */
export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
