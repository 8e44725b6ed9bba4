import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Platform, PlatformInput } from "../../../shared/api/platforms.ts";
import { announce } from "../common/announce.ts";
import { CopyField } from "../common/copy-field.tsx";
import { DialogButton } from "../common/dialog-button.tsx";
import { PLATFORM_LABELS } from "../common/field-names.ts";
import { ActionButton, Form, LineField, Tick } from "../common/fields.tsx";
import { useAction, useRemembered } from "../common/hooks.ts";
import { Failure, Fold } from "../common/parts.tsx";
import { service, serviceUrl } from "../service/session.ts";

type Typed = Required<PlatformInput>;

const FIELDS = Object.keys(PLATFORM_LABELS) as (keyof Typed)[];

interface Props {
  course: string;
  platforms: Platform[];
  onChanged(): void;
}

export function Platforms({ course, platforms, onChanged }: Props): VNode {
  const [startsOpen] = useState(platforms.length > 0);
  // Kept, since the teacher goes back and forth between this page and the platform's.
  const [typed, setTyped] = useRemembered<Partial<Typed>>("platform", {});
  const registering = useAction(async () => {
    const { siteUrl, ...fields } = Object.fromEntries(FIELDS.map((name) => [name, typed[name]?.trim() ?? ""])) as Typed;
    await service().registerPlatform({ ...fields, siteUrl: siteUrl || undefined });
    setTyped({});
    announce("The platform is registered.");
    onChanged();
  });
  return (
    <Fold class="card" open={startsOpen} summary="Moodle, Canvas or another platform (LTI 1.3)">
      <p class="quiet">Students then open a quiz from their course there, and released marks go to its gradebook.</p>
      {platforms.length > 0 && (
        <ul class="lines" aria-label="Registered platforms">
          {platforms.map((platform) => (
            <Registered key={platform.id} platform={platform} onEdit={() => setTyped(platform)} onChanged={onChanged} />
          ))}
        </ul>
      )}
      <h2>1. Add a tool in the platform, with these addresses</h2>
      <CopyField label="Tool, redirect and deep linking URL" value={`${serviceUrl}lti/launch`} />
      <CopyField label="Login URL" value={`${serviceUrl}lti/login`} />
      <CopyField label="Public keyset URL" value={`${serviceUrl}lti/keys?course=${encodeURIComponent(course)}`} />
      <Form class="stack" onSubmit={registering.run}>
        <h2>2. Enter what the platform gives you</h2>
        <div class="fields">
          {FIELDS.map((name) => (
            <LineField
              key={name}
              label={PLATFORM_LABELS[name]}
              hint={name === "siteUrl" ? "Only if its courses are at another host, as in Canvas." : undefined}
              required={name !== "siteUrl"}
              value={typed[name] ?? ""}
              onChange={(text) => setTyped({ ...typed, [name]: text })}
            />
          ))}
        </div>
        <Failure error={registering.error} />
        <div>
          <ActionButton action={registering} label="Register the platform" submits />
        </div>
      </Form>
    </Fold>
  );
}

function Registered(props: { platform: Platform; onEdit(): void; onChanged(): void }): VNode {
  const { id, issuer, clientId, deploymentId, contexts } = props.platform;
  const allowing = useAction(async (context: string, isAllowed: boolean) => {
    await service().allowContext(id, { id: context, isAllowed });
    props.onChanged();
  });
  const remove = async (): Promise<void> => {
    await service().deletePlatform(id);
    announce(`Removed ${issuer}.`);
    props.onChanged();
  };
  return (
    <li>
      <div class="part">
        <p>
          {issuer}{" "}
          <small class="quiet">
            client {clientId} · deployment {deploymentId}
          </small>
        </p>
        {contexts.length === 0 && <small class="quiet">No teacher has launched from it yet.</small>}
        {contexts.map((context) => (
          <Tick key={context.id} checked={context.isAllowed} onChange={(isOn) => allowing.run(context.id, isOn)}>
            Let in its course {context.title}
          </Tick>
        ))}
        <Failure error={allowing.error} />
      </div>
      <button type="button" class="link" aria-label={`Edit ${issuer} below`} onClick={props.onEdit}>
        Edit
      </button>
      <DialogButton
        label="Remove"
        fullLabel={`Remove ${issuer}`}
        title={`Remove ${issuer}?`}
        text="Nobody can launch from it any more, and no mark is sent to it. The answers stay."
        confirm="Remove it"
        isFinal
        act={remove}
      />
    </li>
  );
}
