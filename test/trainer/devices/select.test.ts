import { mkdirSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { cacheFolder } from "../../../node/paths.ts";
import { UserError } from "../../../shared/errors.ts";
import { selectBackend } from "../../../trainer/devices/select.ts";
import { findTfjsNode } from "../../../trainer/devices/tfjs-node-package.ts";
import { findAdapter } from "../../../trainer/devices/webgpu.ts";

// A machine with no binding, compiler or conda client, whose downloads all fail.
vi.mock("../../../trainer/devices/tfjs-node-package.ts", async (original) => ({
  ...(await original()),
  findBinding: () => undefined,
  findTfjsNode: vi.fn(),
}));
vi.mock("../../../trainer/devices/webgpu.ts", () => ({
  findAdapter: vi.fn(),
  startWebGpu: async ({ description }) => description,
}));
const warn = vi.spyOn(console, "error").mockImplementation(() => {});

const tfjsNode = mkdtempSync(join(tmpdir(), "tfjs-node-"));
for (const name of ["binding", "scripts"]) mkdirSync(join(tfjsNode, name));
for (const name of ["binding.gyp", "package.json"]) writeFileSync(join(tfjsNode, name), "{}");
writeFileSync(join(tfjsNode, "scripts", "install.js"), 'throw new Error("no connection");');

beforeEach(() => {
  warn.mockClear();
  vi.stubEnv("EARTHMARK_CACHE", mkdtempSync(join(tmpdir(), "backend-")));
  vi.stubEnv("EARTHMARK_TENSORFLOW", cacheFolder());
  vi.stubEnv("PATH", cacheFolder());
  findTfjsNode.mockReturnValue(tfjsNode);
  findAdapter.mockResolvedValue({ description: "an imitation", isSoftware: true });
});

test("auto passes over a software adapter, says how much slower WebAssembly is, and leaves no half-made build", async () => {
  expect((await selectBackend("auto")).name).toBe("wasm");
  expect(warn).toHaveBeenLastCalledWith(expect.stringMatching(/^warning: .*could not be.* times slower/));
  expect(readdirSync(cacheFolder("tensorflow"))).toEqual([]);
});

test("where tfjs-node cannot be fetched, cpu says so, and leaves nothing behind", async () => {
  findTfjsNode.mockReturnValue(undefined);
  await expect(selectBackend("cpu")).rejects.toThrow(/tfjs-node could not be fetched/);
  expect(readdirSync(cacheFolder("tensorflow"))).toEqual([]);
});

test.each([tfjsNode, undefined])(
  "a cache that is a file is named as the cause, and auto goes on: %#",
  async (found) => {
    findTfjsNode.mockReturnValue(found);
    vi.stubEnv("EARTHMARK_CACHE", join(tfjsNode, "package.json"));
    expect((await selectBackend("auto")).name).toBe("wasm");
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/is a file, not a folder\. Set EARTHMARK_CACHE/)]]);
  },
);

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
