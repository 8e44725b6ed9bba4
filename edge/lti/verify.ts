import { createRemoteJWKSet, decodeJwt, errors, type JWTPayload, jwtVerify } from "jose";
import { isOnPlatform, type LaunchRequest } from "../../shared/api/platforms.ts";
import { RefusedError } from "../storage/errors.ts";
import { takeLogin } from "../storage/logins.ts";
import { matchPlatforms, type StoredPlatform } from "../storage/platforms.ts";
import { type Claims, LTI, readClaims } from "./claims.ts";
import { ALGORITHM } from "./signing.ts";

const CLOCK_SKEW_SECONDS = 30;

function refusal(cause: string): RefusedError {
  return new RefusedError(`This launch is refused: ${cause}. Open the activity again from your course.`);
}

/** The platform that signed the launch, and what it says. */
export async function verifyLaunch(db: D1Database, request: LaunchRequest): Promise<[StoredPlatform, Claims]> {
  const login = await takeLogin(db, request);
  if (!login) throw refusal("it was used already, is too old, or began in another browser");
  const [platform] = await matchPlatforms(db, login.issuer, login.clientId, deploymentOf(request.idToken));
  if (!platform) throw refusal("its deployment id is not registered");
  if (request.postedFrom !== undefined && !isOnPlatform(platform, request.postedFrom))
    throw refusal("it may have begun at another site. Let this site store data in your browser");
  const payload = await signedPayload(platform, request.idToken);
  const party = payload.azp ?? ([payload.aud].flat().length === 1 ? platform.clientId : undefined);
  if (party !== platform.clientId) throw refusal("it is for another tool");
  if (payload.nonce !== login.nonce) throw refusal("its nonce is another launch's");
  const claims = readClaims(payload);
  if (!claims.success) throw refusal(`its claim ${claims.error.issues[0].path.join(".")} is missing or not supported`);
  return [platform, claims.data];
}

/** Not yet to be believed: it only chooses whose keys to check with. */
function deploymentOf(idToken: string): string {
  try {
    return String(decodeJwt(idToken)[`${LTI}deployment_id`]);
  } catch {
    throw refusal("it holds no token");
  }
}

async function signedPayload({ issuer, clientId, keysUrl }: StoredPlatform, idToken: string): Promise<JWTPayload> {
  try {
    const { payload } = await jwtVerify(idToken, createRemoteJWKSet(new URL(keysUrl)), {
      algorithms: [ALGORITHM],
      issuer,
      audience: clientId,
      requiredClaims: ["exp", "iat"],
      clockTolerance: CLOCK_SKEW_SECONDS,
    });
    return payload;
  } catch (error) {
    if (error instanceof errors.JWTExpired) throw refusal("it has expired");
    throw refusal(error instanceof errors.JOSEError ? error.message : "the platform's keys could not be fetched");
  }
}
