import { createRoute } from "@hono/zod-openapi";
import { html } from "hono/html";
import { Launch, LaunchRequest, type LaunchStep } from "../../shared/api/platforms.ts";
import type { App, AppContext } from "../bindings.ts";
import { tokenSecretOf } from "../http/api-key.ts";
import { pageHeaders } from "../http/page-headers.ts";
import { limitAddress } from "../http/rate-limits.ts";
import { databaseOf, jsonBody, replies, STUDENT } from "../http/route-parts.ts";
import { launch } from "../lti/launch.ts";
import { publicKeysOf } from "../lti/signing.ts";
import { Course } from "../storage/course.ts";
import { addLogin } from "../storage/logins.ts";
import { matchPlatforms } from "../storage/platforms.ts";

const finish = createRoute({
  ...STUDENT,
  tags: ["LTI"],
  security: [],
  method: "post",
  path: "/v1/launches",
  operationId: "finishLaunch",
  summary: "Check an LTI launch. The page at /lti/launch calls this",
  request: { body: jsonBody(LaunchRequest) },
  responses: replies("What the launch opens.", Launch),
});

/** A frame may have no cookies, so both steps are a page that keeps the login's proof in the tab. */
function showStep(c: AppContext, step: LaunchStep): Response | Promise<Response> {
  const page = html`<!doctype html><html lang="en"><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark">
    <title>Earthmark</title><link rel="icon" href="data:,"><link rel="stylesheet" href="../page/main.css">
    <link rel="stylesheet" href="../page/take.css"><script type="module" src="../page/launch.js"></script>
    <noscript>Earthmark needs JavaScript.</noscript>
    <main class="alone" data-step="${JSON.stringify(step)}"><h1 class="quiet loading">Signing you in…</h1></main></html>`;
  const headers = { ...pageHeaders({ framedBy: "*", postsTo: "*" }), "Cache-Control": "no-store" };
  return c.html(page, "refusal" in step ? 400 : 200, headers);
}

async function fieldsOf(c: AppContext): Promise<Record<string, string | undefined>> {
  return c.req.method === "POST" ? Object.fromEntries(new URLSearchParams(await c.req.text())) : c.req.query();
}

export function addLtiRoutes(app: App): void {
  app.get("/lti/keys", async (c) => c.json(await publicKeysOf(new Course(databaseOf(c), c.req.query("course") ?? ""))));

  app.on(["GET", "POST"], "/lti/login", async (c) => {
    await limitAddress(c, "login");
    const { iss = "", client_id, lti_deployment_id, login_hint = "", lti_message_hint } = await fieldsOf(c);
    const [platform, ...others] = await matchPlatforms(databaseOf(c), iss, client_id, lti_deployment_id);
    if (!platform || others.some(({ clientId }) => clientId !== platform.clientId))
      return showStep(c, {
        refusal: "This platform is not registered. Check its three ids on Earthmark's Course page.",
      });
    const { state, nonce, proof } = await addLogin(databaseOf(c), platform);
    const next = new URL(platform.loginUrl);
    const request = { scope: "openid", response_type: "id_token", response_mode: "form_post", prompt: "none" };
    const own = { client_id: platform.clientId, login_hint, lti_message_hint, state, nonce };
    for (const [name, value] of Object.entries({ ...request, ...own }))
      if (value !== undefined) next.searchParams.set(name, value);
    return showStep(c, {
      state,
      proof,
      next: next.href,
    });
  });

  app.on(["GET", "POST"], "/lti/launch", async (c) => {
    const postedFrom = c.req.header("Origin") ?? "";
    const { id_token, state = "", error = "no token" } = await fieldsOf(c);
    const refusal = `The platform did not sign you in (${error.slice(0, 40)}). Open the activity again from your course.`;
    return showStep(c, id_token ? { idToken: id_token, state, postedFrom } : { refusal });
  });

  app.openapi(finish, async (c) => {
    await limitAddress(c, "launch");
    return c.json(await launch(databaseOf(c), tokenSecretOf(c), c.req.valid("json")), 200);
  });
}
