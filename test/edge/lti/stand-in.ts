import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { decodeHTML } from "entities";
import { html } from "hono/html";
import { createRemoteJWKSet, exportJWK, generateKeyPair, jwtVerify, SignJWT } from "jose";
import { onTestFinished } from "vitest";

export const LTI = "https://purl.imsglobal.org/spec/lti/claim/";
export const DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/";
export const ENDPOINT = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint";
export const MEMBER = "http://purl.imsglobal.org/vocab/lis/v2/membership";
export const SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score";

const keys = await generateKeyPair("RS256");
export const publicKey = { ...(await exportJWK(keys.publicKey)), kid: "one" };

/** A server on loopback for one test, as `localhost`, which is another site than the service's 127.0.0.1. */
export async function serve(reply) {
  const site = { url: "", requests: [] };
  const server = createServer(async (request, response) => {
    const [url, body] = [new URL(request.url, site.url), await text(request)];
    site.requests.push(url.pathname);
    const fields = Object.fromEntries(new URLSearchParams(request.method === "POST" ? body : url.search));
    const answer = await (async () => reply({ url, body, fields, headers: request.headers }))().catch((error) => ({
      status: 400,
      json: String(error),
    }));
    const { status = 200, headers, page, json = {} } = answer ?? { status: 404 };
    response.writeHead(status, { "content-type": page ? "text/html" : "application/json", ...headers });
    response.end(page ? String(page) : JSON.stringify(json));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  site.url = `http://localhost:${server.address().port}`;
  return site;
}

/** A platform as strict as Moodle. `onScore` may give another reply than 200, or hold it back. */
export async function startStandIn(tool, course = "default") {
  const toolKeys = createRemoteJWKSet(new URL(`${tool}/lti/keys?course=${encodeURIComponent(course)}`));
  const [seen, assertions, lastSecond] = [{ items: [], scores: [] }, new Set(), new Map()];
  const routes = {
    "/keys": () => ({ json: { keys: [publicKey] } }),
    "/seen": () => ({ json: seen }),

    "/course"({ url }) {
      const hints = { iss: issuer, client_id: "tool", lti_deployment_id: "1", lti_message_hint: url.search };
      const login = `${tool}/lti/login?${new URLSearchParams({ ...hints, login_hint: "hint" })}`;
      return { page: html`<iframe title="Tool" width="900" height="650" src="${login}"></iframe>` };
    },

    async "/auth"({ fields: { redirect_uri, state, nonce, lti_message_hint, ...rest } }) {
      assert.equal(redirect_uri, `${tool}/lti/launch`);
      const request = { scope: "openid", response_type: "id_token", response_mode: "form_post", prompt: "none" };
      assert.deepEqual(rest, { ...request, client_id: "tool", login_hint: "hint" });
      const who = Object.fromEntries(new URLSearchParams(lti_message_hint));
      const token = await platform.sign({ ...platform.claimsOf(who), nonce });
      const page = html`<form method="post" action="${redirect_uri}"><input name="state" value="${state}">
        <input name="id_token" value="${token}"></form><script>document.forms[0].submit()</script>`;
      return { page };
    },

    async "/chosen"({ fields }) {
      const { payload } = await jwtVerify(fields.JWT, toolKeys, { issuer: "tool", audience: issuer });
      const claims = [`${LTI}message_type`, `${LTI}deployment_id`, `${DEEP_LINKING}data`].map((name) => payload[name]);
      assert.deepEqual(claims, ["LtiDeepLinkingResponse", "1", "ours"]);
      seen.items.push(...payload[`${DEEP_LINKING}content_items`]);
      return { page: "Added" };
    },

    async "/token"({ fields }) {
      const expected = { issuer: "tool", subject: "tool", audience: `${issuer}/token`, requiredClaims: ["jti", "exp"] };
      const { payload } = await jwtVerify(fields.client_assertion, toolKeys, expected);
      assert(!assertions.has(payload.jti) && fields.scope === SCORE_SCOPE);
      assertions.add(payload.jti);
      return { json: { access_token: "granted" } };
    },

    async "/items/7/scores"({ url, body, headers }) {
      assert.deepEqual([url.search, headers.authorization], ["?type_id=1", "Bearer granted"]);
      assert(headers["user-agent"] && headers["content-type"] === "application/vnd.ims.lis.v1.score+json");
      const score = JSON.parse(body);
      const refusal = await platform.onScore(score);
      if (refusal) return refusal;
      const second = score.timestamp.slice(0, 19);
      assert(second > (lastSecond.get(score.userId) ?? ""));
      lastSecond.set(score.userId, second);
      seen.scores.push(score);
      return {};
    },
  };
  const site = await serve((request) => routes[request.url.pathname]?.(request));
  const issuer = site.url;
  const addresses = { loginUrl: `${issuer}/auth`, tokenUrl: `${issuer}/token`, keysUrl: `${issuer}/keys` };

  const platform = {
    ...site,
    seen,
    settings: { issuer, clientId: "tool", deploymentId: "1", ...addresses },
    onScore: () => undefined,

    /** What the login page is given, without a browser. */
    async login(fields = { iss: issuer }) {
      const reply = await fetch(`${tool}/lti/login`, { method: "POST", body: new URLSearchParams(fields) });
      const step = JSON.parse(decodeHTML(/data-step="([^"]*)"/.exec(await reply.text())[1]));
      return { ...step, nonce: step.next && new URL(step.next).searchParams.get("nonce") };
    },

    claimsOf({ user, role = "student", chooses, quiz }) {
      const iat = Math.floor(Date.now() / 1000);
      return {
        ...{ iss: issuer, aud: "tool", sub: user, name: `Name of ${user}`, iat, exp: iat + 3600 },
        [`${LTI}version`]: "1.3.0",
        [`${LTI}deployment_id`]: "1",
        [`${LTI}message_type`]: chooses ? "LtiDeepLinkingRequest" : "LtiResourceLinkRequest",
        [`${LTI}target_link_uri`]: `${tool}/lti/launch`,
        [`${LTI}roles`]: [MEMBER + (role === "student" ? "#Learner" : "#Instructor")],
        [`${LTI}context`]: { id: "earth-science", title: "Earth science" },
        [`${LTI}custom`]: quiz ? { quiz } : seen.items.at(-1)?.custom,
        [`${DEEP_LINKING}deep_linking_settings`]: chooses && { deep_link_return_url: `${issuer}/chosen`, data: "ours" },
        [ENDPOINT]: { scope: [SCORE_SCOPE], lineitem: `${issuer}/items/7?type_id=1` },
      };
    },

    sign: (claims, key = keys.privateKey, header = {}) =>
      new SignJWT(claims).setProtectedHeader({ alg: "RS256", kid: "one", ...header }).sign(key),
  };
  return platform;
}
