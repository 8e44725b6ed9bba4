import { newSecret } from "../../shared/hexadecimal.ts";
import type { StoredPlatform } from "./platforms.ts";

const LOGIN_MS = 10 * 60 * 1000;

export interface Login {
  state: string;
  nonce: string;
  /** Stays in the browser that began, so that nobody can finish their own launch in someone else's. */
  proof: string;
}

export async function addLogin(db: D1Database, { issuer, clientId }: StoredPlatform): Promise<Login> {
  const [state, nonce, proof, now] = [newSecret(), newSecret(), newSecret(), Date.now()];
  await db.batch([
    db.prepare("DELETE FROM logins WHERE expires_at < ?").bind(now),
    db
      .prepare("INSERT INTO logins VALUES (?, ?, ?, ?, ?, ?)")
      .bind(state, nonce, proof, issuer, clientId, now + LOGIN_MS),
  ]);
  return { state, nonce, proof };
}

/** Gives each login once. */
export function takeLogin(
  db: D1Database,
  { state, proof }: Omit<Login, "nonce">,
): Promise<{ nonce: string; issuer: string; clientId: string } | null> {
  const query = db.prepare(
    "DELETE FROM logins WHERE state = ? AND proof = ? AND expires_at > ? RETURNING nonce, issuer, client_id AS clientId",
  );
  return query.bind(state, proof, Date.now()).first();
}
