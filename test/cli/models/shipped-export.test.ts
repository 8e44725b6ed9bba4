import { expect, test } from "vitest";
import { ensureExport, readExport } from "../../../cli/models/ensure-export.ts";
import { findModel } from "../../../node/storage/model-folders.ts";
import { checksumsOf } from "../../../shared/runtime/checksums.ts";
import { checkedExport } from "../../../trainer/export/checked-export.ts";
import { readCheckpoint } from "../../../trainer/model/checkpoint.ts";

test("the shipped export is, byte for byte, what its checkpoint exports to", async () => {
  const shipped = await readExport(await ensureExport("fast"));
  const fresh = await checkedExport(await readCheckpoint(findModel("fast")));
  const cure = 'Run: cp "$(npm run -s export -- --model fast)"/* models/fast/export';
  expect(await checksumsOf(shipped), cure).toEqual(await checksumsOf(fresh));
});
