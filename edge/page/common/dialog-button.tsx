import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Form } from "./fields.tsx";
import { useAction } from "./hooks.ts";
import { Failure } from "./parts.tsx";

interface Props {
  label: string;
  /** Tells the button from its like in a list. It starts with the label. */
  fullLabel?: string;
  title: string;
  text: string;
  confirm: string;
  /** It cannot be undone. */
  isFinal?: boolean;
  act(): Promise<void>;
  children?: ComponentChildren;
}

/** A button that asks before it acts. */
export function DialogButton(props: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  const style = props.isFinal ? "link danger" : "link";
  return (
    <>
      <button type="button" class={style} aria-label={props.fullLabel} onClick={() => setOpen(true)}>
        {props.label}
      </button>
      {isOpen && <Dialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function Dialog({ title, text, confirm, isFinal, act, children, onClose }: Props & { onClose(): void }): VNode {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const acting = useAction(async () => {
    await act();
    dialog.current?.close();
  });
  return (
    <dialog ref={dialog} class="card" aria-labelledby={id} aria-describedby={`${id}-text`} onClose={onClose}>
      <Form class="stack" onSubmit={acting.run}>
        <h2 id={id}>{title}</h2>
        <p id={`${id}-text`}>{text}</p>
        {children}
        <Failure error={acting.error} />
        <div class="row">
          <button type="button" onClick={() => dialog.current?.close()}>
            {isFinal ? "Keep it" : "Cancel"}
          </button>
          <button type="submit" class={isFinal ? "primary danger" : "primary"} aria-disabled={acting.isBusy}>
            {confirm}
          </button>
        </div>
      </Form>
    </dialog>
  );
}
