import fc from "fast-check";
import { beforeAll, expect, test, vi } from "vitest";
import { EarthmarkError } from "../../../edge/client/index.ts";
import { Sitting } from "../../../edge/element/sitting.ts";
import { liftTimeLimits } from "../../patience.ts";
import { all, tokenFor, useService } from "../service.ts";

const service = useService();
beforeAll(liftTimeLimits);

const TEXTS = ["The moon.", "The moon. ", "Wind and waves."];
const network = fc.constantFrom("works", "works", "works", "cut", "loses the reply", "cuts after one request");
const step = fc.record({
  tab: fc.constantFrom(0, 0, 1),
  text: fc.constantFrom(undefined, ...TEXTS),
  action: fc.constantFrom("send", "send", "send", "nothing", "reload", "renew the token", "send in both tabs"),
  typedMeanwhile: fc.constantFrom(undefined, undefined, undefined, ...TEXTS),
  network,
});

/** The real client, on a line that can fail before or after the service has acted. */
function overLine(client, line) {
  const through =
    (method) =>
    async (...args) => {
      const failure = new EarthmarkError("No reply.", 0);
      const { network } = line;
      if (network === "cut") throw failure;
      if (network === "cuts after one request") line.network = "cut";
      const reply = client[method](...args);
      if (network !== "loses the reply") return reply;
      await reply.catch(() => {});
      throw failure;
    };
  return { getPrompt: through("getPrompt"), submitAnswer: through("submitAnswer") };
}

let runs = 0;

async function play(steps, settings, student) {
  const questionId = await service.addQuestion(settings);
  const line = { network: "works" };
  const client = overLine(service.student(student && (await tokenFor(student, { questions: [questionId] }))), line);
  const storage = new Map();
  vi.stubGlobal("sessionStorage", { getItem: (key) => storage.get(key), setItem: storage.set.bind(storage) });
  const listener = { onChange() {}, onResult() {}, onError: (error) => expect(error).toBeInstanceOf(EarthmarkError) };
  // Each tab has its own storage: here, its own names in one.
  const open = (tab) => new Sitting({ service: `tab ${tab}`, questionId, student }, client, listener);
  const tabs = [open(0), open(1)];
  await Promise.all(tabs.map((sitting) => sitting.load()));
  const readStored = () => all(service.teacher.listAnswers(questionId, { order: "received" }));
  const [phases, sentTexts, known] = [new Set(), new Set(), new Set()];
  let stored = [];

  for (const { tab, text, action, typedMeanwhile, network } of steps) {
    line.network = network;
    if (text) tabs[tab].edit(text);
    if (action === "reload") {
      const typed = tabs[tab].state.draft.text;
      tabs[tab] = open(tab);
      expect(tabs[tab].state.draft.text, "a reload keeps the text").toBe(typed);
    }
    const sitting = tabs[tab];
    const senders = { send: [sitting], "send in both tabs": tabs }[action] ?? [];
    for (const { state } of senders) sentTexts.add(state.draft.text);
    const sending = sitting.state.draft.text;
    const requests = senders.map((sender) => sender.send());
    if (action === "reload" || action === "renew the token") requests.push(sitting.resume(client));
    if (typedMeanwhile) sitting.edit(typedMeanwhile);
    const { text: typed, savedText } = sitting.state.draft;
    await Promise.all(requests);

    const before = stored;
    stored = await readStored();
    const { phase, draft, prompt } = sitting.state;
    phases.add(phase.name);
    expect(phase.name).not.toBe("sending");
    if (typed && typed !== savedText) expect(draft.text, "unsent text stays").toBe(typed);
    for (const { answer } of stored) expect(sentTexts, "only what was sent is stored").toContain(answer);
    for (const { state } of tabs) {
      const earned = stored.find(({ id }) => id === state.prompt?.last?.id)?.answer;
      expect(state.prompt?.lastAnswer, "a result goes with its own text").toBe(earned);
      if (state.phase.name === "saved") expect(state.draft.text, "what is called saved is stored").toBe(earned);
    }
    if (!student) continue;

    const texts = stored.map(({ answer }) => answer);
    expect(
      texts.filter((answer, i) => answer === texts[i - 1]),
      "one text costs one attempt",
    ).toEqual([]);
    if (requests.length > 0 && senders.length < 2 && network === "works" && (sending || action !== "send")) {
      expect(prompt.last?.id, "a working line brings the tab up to date").toBe(stored.at(-1)?.id);
      if (action === "send" && phase.name === "draft") expect(texts.at(-1)).toBe(sending);
    }
    if (action === "send" && stored.length > before.length && before.length > 0) {
      const replaced = before.at(-1);
      const wasKnown = known.has(`${tab} ${replaced.id}`) || known.has(`${tab} ${replaced.answer}`);
      expect(wasKnown, "no answer is replaced unseen").toBe(true);
    }
    for (const [i, each] of tabs.entries()) {
      known.add(`${i} ${each.state.prompt?.last?.id}`);
      for (const { text } of each.state.draft.sent) known.add(`${i} ${text}`);
    }
  }
  return { phases, stored };
}

test.each([
  [{ access: "token", maxAttempts: 3 }, true, ["conflict", "draft", "refused", "saved"]],
  [{ access: "open" }, false, ["draft", "refused", "saved"]],
])("edits, cuts, lost replies, reloads and a second tab, with %j", async (settings, isSignedIn, expectedPhases) => {
  const reached = new Set();
  const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 12, size: "max" }), async (steps) => {
    const { phases } = await play(steps, settings, isSignedIn ? `student-${++runs}` : undefined);
    for (const phase of phases) reached.add(phase);
  });
  await fc.assert(property, { seed: 14, numRuns: isSignedIn ? 40 : 10 });
  expect([...reached].sort()).toEqual(expectedPhases);
});

test("without a token too, a text whose reply was lost is stored once, whatever is typed in between", async () => {
  const send = (text, network) => ({ tab: 0, text, action: "send", network });
  const [first, second] = TEXTS;
  const reload = { tab: 0, action: "reload", network: "works" };
  const steps = [
    send(first, "loses the reply"),
    send(second, "cut"),
    reload,
    send(first, "works"),
    send(first, "works"),
  ];
  expect((await play(steps, { access: "open" })).stored).toHaveLength(1);
});
