import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import type { Action } from "./hooks.ts";

interface FieldProps {
  label: string;
  hint?: string;
  value: string;
  onChange(value: string): void;
}

interface ShellProps extends Pick<FieldProps, "label" | "hint"> {
  children(links: { id: string; "aria-describedby"?: string }): VNode;
}

/** The label and the hint around any control. */
export function Field({ label, hint, children }: ShellProps): VNode {
  const id = useId();
  return (
    <div class="part field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <small id={`${id}-hint`} class="quiet">
          {hint}
        </small>
      )}
    </div>
  );
}

interface TextProps extends FieldProps {
  required?: boolean;
  placeholder?: string;
}

export function TextField({ label, hint, onChange, ...rest }: TextProps): VNode {
  return (
    <Field label={label} hint={hint}>
      {(links) => <textarea {...links} {...rest} dir="auto" onInput={(event) => onChange(event.currentTarget.value)} />}
    </Field>
  );
}

export function LineField({ label, hint, onChange, ...rest }: TextProps & { inputMode?: "decimal" }): VNode {
  return (
    <Field label={label} hint={hint}>
      {(links) => (
        <input {...links} {...rest} autocomplete="off" onInput={(event) => onChange(event.currentTarget.value)} />
      )}
    </Field>
  );
}

export type Choices = readonly (readonly [value: string, label: string])[];

export function ChoiceField({ label, hint, value, onChange, choices }: FieldProps & { choices: Choices }): VNode {
  return (
    <Field label={label} hint={hint}>
      {(links) => (
        <select {...links} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {choices.map(([choice, text]) => (
            <option key={choice} value={choice}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface TickProps {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}

export function Tick({ checked, onChange, children }: TickProps): VNode {
  return (
    <label class="tick">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{children}</span>
    </label>
  );
}

export function FileButton({
  label,
  isMain,
  onFile,
}: {
  label: string;
  isMain?: boolean;
  onFile(file: File): void;
}): VNode {
  const take = (input: HTMLInputElement): void => {
    if (input.files?.[0]) onFile(input.files[0]);
    // Else choosing the same file again, once it is mended, would be no change.
    input.value = "";
  };
  return (
    <label class={isMain ? "button primary" : "button"}>
      {label}
      <input type="file" class="unseen" onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}

export function Form({ onSubmit, ...rest }: { class: string; onSubmit(): void; children: ComponentChildren }): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  return <form {...rest} onSubmit={submit} />;
}

interface ActionButtonProps {
  action: Action<[]>;
  label: string;
  /** Its form runs the action. */
  submits?: boolean;
  isMain?: boolean;
}

export function ActionButton({ action, label, submits, isMain }: ActionButtonProps): VNode {
  const start = submits ? ({ type: "submit" } as const) : ({ type: "button", onClick: () => action.run() } as const);
  return (
    <button {...start} class={isMain ? "primary" : undefined} aria-disabled={action.isBusy}>
      {label}
    </button>
  );
}
