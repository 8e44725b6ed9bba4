import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { UserError } from "../../../shared/errors.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { ActionButton, Field, Form, Tick } from "../common/fields.tsx";
import { useAction } from "../common/hooks.ts";
import { Failure, Heading, Warning } from "../common/parts.tsx";
import { markBook } from "../service/outbox.ts";
import { hasStatus, lockReason, unlock } from "../service/session.ts";

const WRONG_KEY = "That is not the key. Check that you copied all of it.";

export function UnlockView(): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [isKept, setKept] = useState(false);
  useEffect(() => field.current?.focus(), []);
  const unlocking = useAction(async () => {
    const key = field.current?.value.trim() ?? "";
    // A header can carry nothing else.
    if (!/^[ -\xff]+$/.test(key)) throw new UserError(WRONG_KEY);
    await unlock(key, isKept).catch((error: unknown) => {
      // Where the deployment has no key, none is right, and its own message says how to set one.
      throw hasStatus(error, 401) && !error.message.includes("EARTHMARK_API_KEY") ? new UserError(WRONG_KEY) : error;
    });
  });
  const unsaved = markBook.unsaved.value.length;
  return (
    <Form class="card stack unlock" onSubmit={unlocking.run}>
      <Heading
        title="Mark your class"
        lead="Bring a spreadsheet of answers, check the doubtful ones, and take the marks away."
      />
      <Warning text={unsaved > 0 && `${counted(unsaved, "mark")} not saved yet. Unlock on this device to finish.`} />
      <Field label="API key" hint="Earthmark prints it when it starts. If someone runs it for you, ask them.">
        {(links) => <input {...links} ref={field} type="password" autocomplete="current-password" required />}
      </Field>
      <Tick checked={isKept} onChange={setKept}>
        Stay unlocked on this device
      </Tick>
      <Failure error={unlocking.error ?? lockReason.value} />
      <ActionButton action={unlocking} label="Unlock" submits isMain />
    </Form>
  );
}
