import { once } from "node:events";
import { mkdtempSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { UserError } from "../../../shared/errors.ts";
import { selectBackend } from "../../../trainer/backend/select.ts";
import { findAdapter } from "../../../trainer/backend/webgpu.ts";
import { cacheFolder } from "../../../trainer/paths.ts";

// A machine with no binding, compiler or conda client, whose downloads all fail.
vi.mock("../../../trainer/backend/tfjs-node-package.ts", async (original) => ({
  ...(await original()),
  findBinding: () => undefined,
}));
vi.mock("../../../trainer/backend/webgpu.ts", () => ({
  findAdapter: vi.fn(),
  startWebGpu: async ({ description }) => description,
}));
const hangsUp = createServer((socket) => socket.destroy());
const warn = vi.spyOn(console, "error").mockImplementation(() => {});

beforeAll(() => once(hangsUp.listen(0, "127.0.0.1"), "listening"));
afterAll(() => hangsUp.close());
beforeEach(() => {
  warn.mockClear();
  vi.stubEnv("EARTHMARK_CACHE", mkdtempSync(join(tmpdir(), "backend-")));
  vi.stubEnv("EARTHMARK_TENSORFLOW", cacheFolder());
  vi.stubEnv("TFJS_NODE_CDN_STORAGE", `https://127.0.0.1:${hangsUp.address().port}/`);
  for (const name of ["PATH", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"]) vi.stubEnv(name, "");
  findAdapter.mockResolvedValue({ description: "an imitation", isSoftware: true });
});

test("auto passes over a software adapter, says how much slower WebAssembly is, and leaves no half-made build", async () => {
  expect((await selectBackend("auto")).name).toBe("wasm");
  expect(warn).toHaveBeenLastCalledWith(expect.stringMatching(/^warning: .*could not be.* times slower/));
  expect(readdirSync(cacheFolder("tensorflow"))).toEqual([]);
});

test("auto takes a real adapter where TensorFlow cannot be had, and gpu takes any", async () => {
  expect((await selectBackend("gpu")).name).toBe("webgpu");
  findAdapter.mockResolvedValue({ description: "a card", isSoftware: false });
  expect(await selectBackend("auto")).toEqual({ name: "webgpu", description: "a card" });
});

test("without set-up, auto builds nothing and says nothing", async () => {
  expect((await selectBackend("auto", { setUp: false })).name).toBe("wasm");
  expect(warn).not.toHaveBeenCalled();
  expect(readdirSync(cacheFolder())).toEqual([]);
});

test("a device that was asked for by name fails with its reasons, in one line", async () => {
  findAdapter.mockRejectedValue(new UserError("WebGPU is not available."));
  await expect(selectBackend("gpu")).rejects.toThrow(/^.*tfjs-node-gpu is not installed.* WebGPU is not available.*$/);
  await expect(selectBackend("cpu", { setUp: false })).rejects.toThrow(/^TensorFlow is not set up.*$/);
});
