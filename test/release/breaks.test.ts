import { Command, Option } from "commander";
import { expect, test } from "vitest";
import { apiBreaks, commandSchema, schemaBreaks } from "./breaks.ts";
import { readFixture } from "./package.ts";

function breaksAfter(change) {
  const changed = readFixture("openapi.json");
  change({ ...changed.components.schemas, paths: changed.paths, list: changed.paths["/v1/questions"].get });
  return apiBreaks(readFixture("openapi.json"), changed);
}

test("adding to the API, or widening it, breaks nothing", () => {
  const breaks = breaksAfter(({ GradeRequest, Grade, paths, list }) => {
    paths["/v1/new"] = paths["/v1/health"];
    GradeRequest.properties.colour = { type: "string" };
    GradeRequest.properties.answer.maxLength *= 2;
    GradeRequest.properties.step = { anyOf: [{ type: "null" }, GradeRequest.properties.step] };
    GradeRequest.required = ["answer"];
    Grade.properties.colour = { type: "string" };
    Grade.properties.flags.items.enum.push("rude");
    Grade.required.push("colour");
    list.security.push({ another: [] });
    list.parameters.push({ name: "colour", in: "query", schema: {} });
  });
  expect(breaks).toEqual([]);
});

test.each([
  ["GET /v1/health is gone", ({ paths }) => delete paths["/v1/health"]],
  ["explain is gone", ({ GradeRequest }) => delete GradeRequest.properties.explain],
  ["now needs question", ({ GradeRequest }) => GradeRequest.required.push("question")],
  ["answer is narrowed by maxLength", ({ GradeRequest }) => GradeRequest.properties.answer.maxLength--],
  ["answer is narrowed by minLength", ({ GradeRequest: { properties } }) => (properties.answer.minLength = 1)],
  ["answer is narrowed by pattern", ({ GradeRequest: { properties } }) => (properties.answer.pattern = "\\w")],
  ["step takes fewer types", ({ GradeRequest: { properties } }) => (properties.step.type = "integer")],
  ["has lost the value strict", ({ GradeRequest }) => GradeRequest.properties.strictness.enum.pop()],
  ["maxScore has another default", ({ GradeRequest }) => GradeRequest.properties.maxScore.default++],
  ["spans[].end is gone", ({ KeyPoint }) => delete KeyPoint.properties.spans.items.properties.end],
  ["may lack model", ({ Grade }) => Grade.required.pop()],
  ["score may be of another type", ({ Grade: { properties } }) => (properties.score.type = ["number", "null"])],
  ["query:quiz is gone", ({ list }) => list.parameters.shift()],
  ["has lost the value apiKey", ({ list }) => list.security.pop()],
  ["has lost the value listQuestions", ({ list }) => delete list.operationId],
  ["200 is gone", ({ list }) => delete list.responses[200]],
])("a break of the API is told: %s", (told, change) => {
  expect(breaksAfter(change).join("\n")).toContain(told);
});

const device = (...choices) => new Option("--device <name>").choices(choices);

test.each([
  [
    [],
    (run) =>
      run
        .argument("[tables...]")
        .addOption(device("cpu", "gpu", "tpu"))
        .option("--new"),
  ],
  [[".run.--device is gone"], (run) => run.argument("[table]")],
  [[".run.--device has lost the value gpu"], (run) => run.argument("[table]").addOption(device("cpu"))],
  [[".run.--device takes fewer types"], (run) => run.argument("[table]").option("--device")],
  [[".run now needs argument 1"], (run) => run.argument("<table>").option("--device <name>")],
  [[".run is gone"], (run) => run.name("walk")],
])("a change of the commands is told as %j", (told, change) => {
  const [released, changed] = [new Command(), new Command()];
  released.command("run").argument("[table]").addOption(device("cpu", "gpu"));
  change(changed.command("run"));
  expect(schemaBreaks(commandSchema(released), commandSchema(changed), "sent")).toEqual(told);
});
