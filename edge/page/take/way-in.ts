import type { Sitting } from "../../../shared/api/links.ts";
import { StudentClient } from "../../client/student-client.ts";
import { recall, remember } from "../service/browser-storage.ts";

export function studentClient(token?: string): StudentClient {
  return new StudentClient({ url: new URL(".", location.href).href, token, retries: 2 });
}

export function linkInAddress(): string {
  return location.hash.slice(1);
}

/** Keeps a launch's sitting for this tab, and gives the address that opens it. The address holds no secret. */
export function keepLaunched(sitting: Sitting): string {
  remember(`sitting.${sitting.quiz}`, sitting, "sessionStorage");
  return `take.html?${new URLSearchParams({ quiz: sitting.quiz })}`;
}

export async function openSitting(): Promise<Sitting | undefined> {
  const [link, quiz] = [linkInAddress(), new URLSearchParams(location.search).get("quiz")];
  return link ? studentClient().openLink({ link }) : recall(`sitting.${quiz}`, "sessionStorage");
}

/** For a browser that stores nothing, so that a second try after a lost reply is still the same student's. */
const madeHere = new Map<string, { student: string; link: string }>();

/**
 * Trades the class's link for the student's own, which becomes the address: a reload then needs no storage. The class's
 * link always asks who has come, since a computer may be shared, and this browser knows the ids that it has started.
 */
export async function join(student: string, studentName: string): Promise<void> {
  const link = linkInAddress();
  const key = `link.${link}.${student.toLowerCase()}`;
  const own = madeHere.get(key) ?? recall(key) ?? { student, link: newSecret() };
  madeHere.set(key, own);
  remember(key, own);
  await studentClient().openLink({ link, join: { ...own, studentName } });
  history.replaceState(null, "", `#${own.link}`);
}

function newSecret(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
