import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { cacheFolder } from "../../../../node/paths.ts";
import { pretrainedFile } from "../../../../trainer/model/pretrained/hub.ts";

const hub = createServer(({ url }, response) => {
  if (url === "/owner/model/resolve/main/weights") response.end("whole");
  else if (url.endsWith("/page")) response.writeHead(200, { "content-type": "text/html" }).end("<p>Log in");
  else if (url.endsWith("/cut"))
    response.writeHead(200, { "content-length": 99 }).write("part", () => response.destroy());
  else response.writeHead(404).end();
});
const text = async (source, file) => new TextDecoder().decode(await pretrainedFile(source, file));
const stopHub = () => new Promise((resolve) => hub.close(resolve).closeAllConnections());

beforeEach(async () => {
  await once(hub.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${hub.address().port}`);
  vi.stubEnv("HF_TOKEN", "");
  vi.stubEnv("EARTHMARK_CACHE", mkdtempSync(join(tmpdir(), "hub-")));
  vi.spyOn(console, "error").mockImplementation(() => {});
});
afterEach(stopHub);

test("works offline once a file is cached, and says in one line when it is not", async () => {
  expect(await text("owner/model", "weights")).toBe("whole");
  await stopHub();
  expect(await text("owner/model", "weights")).toBe("whole");
  await expect(text("owner/model", "other")).rejects.toThrow(/^Could not get other of owner\/model .*folder[^\n]*$/);
});

test("fetches again a cached file that no longer matches its checksum", async () => {
  await text("owner/model", "weights");
  writeFileSync(cacheFolder("hub", "owner/model", "weights"), "wh0le");
  expect(await text("owner/model", "weights")).toBe("whole");
});

test.each([
  ["missing", /status 404/],
  ["page", /a web page came instead/],
  ["cut", /Could not get cut/],
])("refuses a reply that is not the file: %s", async (file, message) => {
  await expect(text("owner/model", file)).rejects.toThrow(message);
});

test("downloads nothing into a cache that is a file", async () => {
  writeFileSync(cacheFolder("file"), "");
  vi.stubEnv("EARTHMARK_CACHE", cacheFolder("file"));
  await expect(text("owner/model", "weights")).rejects.toThrow(/is a file.*EARTHMARK_CACHE/);
});

test("reads a folder, and names a file or folder that is missing", async () => {
  const folder = cacheFolder();
  writeFileSync(join(folder, "weights"), "local");
  expect(await text(folder, "weights")).toBe("local");
  await expect(text(folder, "other")).rejects.toThrow(/has no other/);
  await expect(text("../nowhere", "weights")).rejects.toThrow(/nowhere does not exist/);
});
