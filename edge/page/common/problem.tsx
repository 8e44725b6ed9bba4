import type { VNode } from "preact";

export function Problem({ text, icon, retry }: { text: string; icon?: VNode; retry?: () => void }): VNode {
  return (
    <div class="notice failure" role="alert">
      {icon}
      <p>{text}</p>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}
