import type { VNode } from "preact";
import type { Caller } from "../../../shared/api/keys.ts";
import { DEFAULT_COURSE } from "../../../shared/courses.ts";
import { useLoad } from "../common/hooks.ts";
import { Awaiting, Failure, Heading } from "../common/parts.tsx";
import { gather } from "../service/requests.ts";
import { service } from "../service/session.ts";
import { Keys } from "./keys.tsx";
import { Platforms } from "./platforms.tsx";

export function CourseView({ caller }: { caller: Caller }): VNode {
  const loading = useLoad(() => Promise.all([gather(service().listKeys()), service().listPlatforms()]), []);
  if (!loading.value) return <Awaiting loading={loading} />;
  const [keys, platforms] = loading.value;
  return (
    <>
      <Heading
        title={caller.course === DEFAULT_COURSE ? "Course" : caller.course}
        lead="Give each colleague a key of their own, so that every mark has a name on it."
      />
      <Failure error={loading.error} retry={loading.reload} />
      <Keys caller={caller} keys={keys} onChanged={loading.reload} />
      <Platforms course={caller.course} platforms={platforms} onChanged={loading.reload} />
    </>
  );
}
