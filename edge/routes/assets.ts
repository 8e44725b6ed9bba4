import { etag } from "hono/etag";
import { getMimeType } from "hono/utils/mime";
import type { App } from "../bindings.ts";

/** The marking page holds the API key, so it may run only our own scripts and talk only to us. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "worker-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join("; ");

export function addAssetRoutes(app: App, assets: Record<string, ArrayBuffer>): void {
  for (const [name, content] of Object.entries(assets)) {
    app.get(name === "index.html" ? "/" : `/${name}`, etag(), (c) =>
      c.body(content, 200, {
        "Content-Type": getMimeType(name) ?? "application/octet-stream",
        "Cache-Control": "no-cache",
        "Content-Security-Policy": CONTENT_SECURITY_POLICY,
        "X-Content-Type-Options": "nosniff",
        // A page on another origin may load a module only with this.
        ...(name === "earthmark-question.js" && { "Access-Control-Allow-Origin": "*" }),
      }),
    );
  }
}
