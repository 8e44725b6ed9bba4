import type { JWK } from "jose";
import type { Course } from "./course.ts";

export async function findSigningKey({ db, name }: Course): Promise<JWK | null> {
  const query = db.prepare("SELECT private_jwk FROM signing_keys WHERE course = ?").bind(name);
  return JSON.parse((await query.first<string>("private_jwk")) ?? "null");
}

/** The first stays, since a platform may have fetched it. */
export async function addSigningKey({ db, name }: Course, key: JWK): Promise<void> {
  await db.prepare("INSERT OR IGNORE INTO signing_keys VALUES (?, ?)").bind(name, JSON.stringify(key)).run();
}
