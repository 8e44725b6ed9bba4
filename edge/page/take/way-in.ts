import type { Sitting } from "../../../shared/api/links.ts";
import { newSecret } from "../../../shared/hexadecimal.ts";
import { StudentClient } from "../../client/student-client.ts";
import { readStored, store } from "../service/device-storage.ts";
import { handedOver } from "../service/handed-over.ts";

export function studentClient(token?: string): StudentClient {
  return new StudentClient({ url: new URL(".", location.href).href, token, retries: 2 });
}

export function linkInAddress(): string {
  return location.hash.slice(1);
}

/** For this tab, so that `take.html?quiz=` opens it. Tells whether the browser allowed it. */
export function keepLaunched(sitting: Sitting): boolean {
  return store(`earthmark.sitting.${sitting.quiz}`, sitting, "sessionStorage");
}

export async function openSitting(): Promise<Sitting | undefined> {
  const [link, quiz] = [linkInAddress(), new URLSearchParams(location.search).get("quiz")];
  if (link) return studentClient().openLink({ link });
  return handedOver.sitting ?? readStored(`earthmark.sitting.${quiz}`, "sessionStorage");
}

/** For a browser that stores nothing, so that a second try after a lost reply is still the same student's. */
const madeHere = new Map<string, { student: string; link: string }>();

/**
 * Trades the class's link for the student's own, which becomes the address: a reload then needs no storage. The class's
 * link always asks who has come, since a computer may be shared, and this browser knows the ids that it has started.
 */
export async function join(student: string, studentName: string): Promise<void> {
  const link = linkInAddress();
  const key = `earthmark.link.${link}.${student.toLowerCase()}`;
  const own = madeHere.get(key) ?? readStored(key) ?? { student, link: newSecret() };
  madeHere.set(key, own);
  store(key, own);
  await studentClient().openLink({ link, join: { ...own, studentName } });
  history.replaceState(null, "", `#${own.link}`);
}
