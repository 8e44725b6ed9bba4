import { etag } from "hono/etag";
import { getMimeType } from "hono/utils/mime";
import { originsOf } from "../../shared/api/platforms.ts";
import type { App, AppContext } from "../bindings.ts";
import { pageHeaders } from "../http/page-headers.ts";
import { findPlatform } from "../storage/platforms.ts";

/** Any site may frame the student's page. The marking page is framed only by the platform that launched it. */
async function framersOf(c: AppContext, name: string): Promise<string | undefined> {
  if (name === "take.html") return "*";
  const id = c.req.query("platform");
  const platform = id && c.env?.DB && (await findPlatform(c.env.DB, id));
  return platform ? originsOf(platform).join(" ") : undefined;
}

export function addAssetRoutes(app: App, assets: Record<string, ArrayBuffer>): void {
  for (const [name, content] of Object.entries(assets)) {
    app.get(name === "index.html" ? "/" : `/${name}`, etag(), async (c) =>
      c.body(content, 200, {
        "Content-Type": getMimeType(name) ?? "application/octet-stream",
        "Cache-Control": "no-cache",
        ...pageHeaders({ framedBy: await framersOf(c, name) }),
        // A page on another origin may load a module only with this.
        ...(name === "earthmark-question.js" && { "Access-Control-Allow-Origin": "*" }),
      }),
    );
  }
}
