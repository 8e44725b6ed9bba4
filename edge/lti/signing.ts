import { exportJWK, generateKeyPair, importJWK, type JWK, type JWTPayload, SignJWT } from "jose";
import { newSecret } from "../../shared/hexadecimal.ts";
import type { Course } from "../storage/course.ts";
import { addSigningKey, findSigningKey } from "../storage/signing-keys.ts";

export const ALGORITHM = "RS256";

export async function publicKeysOf(course: Course): Promise<{ keys: JWK[] }> {
  const key = await findSigningKey(course);
  return { keys: key ? [{ kty: key.kty, n: key.n, e: key.e, kid: key.kid, alg: ALGORITHM, use: "sig" }] : [] };
}

export async function ensureSigningKey(course: Course): Promise<JWK> {
  const key = await findSigningKey(course);
  if (key) return key;
  const { privateKey } = await generateKeyPair(ALGORITHM, { extractable: true });
  await addSigningKey(course, { ...(await exportJWK(privateKey)), kid: newSecret() });
  return ensureSigningKey(course);
}

export async function signerOf(course: Course): Promise<(claims: JWTPayload, lifetime: string) => Promise<string>> {
  const jwk = await ensureSigningKey(course);
  const key = await importJWK(jwk, ALGORITHM);
  return (claims, lifetime) =>
    new SignJWT(claims)
      .setProtectedHeader({ alg: ALGORITHM, typ: "JWT", kid: jwk.kid })
      .setIssuedAt()
      .setExpirationTime(lifetime)
      .sign(key);
}
