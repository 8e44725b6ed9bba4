import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { EarthmarkError } from "../../../edge/client/index.ts";
import { MarkBook } from "../../../edge/page/service/mark-book.ts";
import { MarkHistory } from "../../../edge/page/service/mark-history.ts";
import { all, TIDES, useService } from "../service.ts";

const service = useService();

const step = fc.record({
  // Tabs 0 and 1 share a browser; 2 is on another device.
  tab: fc.constantFrom(0, 0, 0, 1, 1, 2),
  action: fc.constantFrom(
    ...["mark", "mark", "mark", "mark both", "mark twice", "undo", "undo", "reload"],
    ...["insist", "insist", "give way", "rescale"],
  ),
  answer: fc.constantFrom(0, 0, 1),
  network: fc.constantFrom("works", "works", "cut", "loses the reply", "is slow"),
  isLastDeleted: fc.constantFrom(...Array(20).fill(false), true),
});

function storage() {
  const items = {};
  return Object.setPrototypeOf(items, {
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => Object.assign(items, { [key]: value }),
    removeItem: (key) => delete items[key],
  });
}

const shareOf = ({ mark, maxScore }) => (mark === null ? null : Number((mark / maxScore).toFixed(6)));

/** Plays the steps against the real service. Every mark has a share of its own, which shows whose is stored. */
async function play(steps, reached) {
  const questionId = await service.addQuestion();
  await service.addAnswers(
    questionId,
    ["", "idk"].map((answer, i) => ({ answer, student: `${questionId} ${i}` })),
  );
  const list = () => all(service.teacher.listAnswers(questionId, { order: "received" }));
  const [shared, own] = [storage(), storage()];
  // Each browser is alone while its code runs, so a slow request is one that the service gets in a later step.
  const [slow, line] = [[], { network: "works" }];
  const enter = (tab) => {
    vi.stubGlobal("localStorage", tab.localStorage);
    vi.stubGlobal("window", tab);
    tab.book?.reread();
  };
  /** For each mark's id, the shares that its giver had been shown for that answer. */
  const knownTo = new Map();

  async function deliver(marks) {
    const before = await list();
    const after = await service.teacher.markAnswers(marks);
    for (const { id, markId } of marks) {
      const replaced = before.find((each) => each.id === id);
      if (replaced.markId !== markId) expect([...knownTo.get(markId)], "marks seen").toContain(shareOf(replaced));
    }
    return after;
  }
  async function overLine(marks) {
    if (line.network === "works") return deliver(marks);
    if (line.network === "is slow") slow.push(marks);
    if (line.network === "loses the reply") await deliver(marks).catch(unlessRefusal);
    throw new EarthmarkError("No reply.", 0);
  }
  async function load(tab) {
    tab.book = undefined;
    enter(tab);
    const tellOthers = (replies) => {
      for (const other of tabs)
        if (other !== tab && other.localStorage === tab.localStorage) other.book?.reread(replies);
    };
    tab.book = new MarkBook(overLine, tellOthers);
    tab.history = new MarkHistory(tab.book);
    tab.listed = await list();
  }
  const tabs = [shared, shared, own].map((localStorage) => ({
    localStorage,
    sessionStorage: storage(),
    seen: new Set(),
  }));
  for (const tab of tabs) await load(tab);

  let given = 0;
  const act = (tab, action) => {
    const shown = tab.listed.map((answer) => tab.book.shown(answer));
    const conflicts = tab.book.unsaved.value.flatMap(({ conflict }) => conflict ?? []);
    for (const answer of [...shown, ...conflicts]) tab.seen.add(shareOf(answer));
    // To change a draft from the browser's other tab is to replace what that draft replaces.
    for (const { markId } of tab.book.unsaved.value)
      if (shown.some((answer) => answer.markId === markId))
        for (const share of knownTo.get(markId)) tab.seen.add(share);
    action(shown);
    for (const { markId } of tab.book.unsaved.value) if (!knownTo.has(markId)) knownTo.set(markId, new Set(tab.seen));
  };
  const mark = (tab, places) =>
    act(tab, (shown) => {
      const answers = shown.filter((_, i) => places.includes(i));
      if (answers.length === 0) return;
      const [{ maxScore }] = answers;
      tab.history.give(answers, { score: (++given / 64) * maxScore, maxScore });
      tab.seen.add(given / 64);
    });
  const inState = (tab, ...states) => tab.book.unsaved.value.filter(({ state }) => states.includes(state));

  for (const { tab: place, action, answer, network, isLastDeleted } of steps) {
    const tab = tabs[place];
    const late = slow.splice(0);
    enter(tab);
    if (isLastDeleted) await service.teacher.deleteStudent(`${questionId} 1`);
    if (action.startsWith("mark")) mark(tab, action === "mark both" ? [0, 1] : [answer]);
    if (action === "mark twice") mark(tab, [answer]);
    if (action === "undo") act(tab, () => tab.history.undo(questionId, tab.listed));
    if (action === "insist") act(tab, () => tab.history.insist(inState(tab, "conflict")));
    if (action === "give way") tab.history.discard(inState(tab, "conflict", "refused"));
    if (action === "reload") await load(tab);
    if (action === "rescale") await service.teacher.putQuestion(questionId, { ...TIDES, maxScore: 2 + ++given });

    const drafts = inState(tab, "draft");
    line.network = network;
    const sending = tab.book.send();
    for (const { state } of tab.book.unsaved.value) reached.add(state);
    await sending.catch(unlessRefusal);
    for (const { state } of tab.book.unsaved.value) reached.add(state);
    expect(inState(tab, "sending")).toEqual([]);
    if (network === "works") expect(inState(tab, "draft")).toEqual([]);

    // A mark that is no longer among the unsaved is the one stored, or was, until another that rested on it came.
    const stored = await list();
    const isUnsaved = ({ markId }) => tab.book.unsaved.value.some((write) => write.markId === markId);
    for (const { answerId, mark } of drafts.filter((write) => !isUnsaved(write))) {
      reached.add("saved");
      const shares = drafts
        .filter((write) => write.answerId === answerId)
        .map(({ mark }) => shareOf({ ...mark, mark: mark.score }));
      const now = stored.find(({ id }) => id === answerId);
      expect(shares, `the mark ${mark.score}`).toContain(shareOf(now));
      const listed = tab.listed.find(({ id }) => id === answerId);
      expect(shareOf(tab.book.shown(listed))).toBe(shareOf(now));
    }
    for (const marks of late) await deliver(marks).catch(unlessRefusal);
  }
}

function unlessRefusal(error) {
  if (!(error instanceof EarthmarkError)) throw error;
}

test("through any marks, cuts, lost replies, reloads and tabs, saved means stored, and no unseen mark is replaced", async () => {
  const reached = new Set();
  const steps = fc.array(step, { minLength: 10, maxLength: 14 });
  await fc.assert(
    fc.asyncProperty(steps, (each) => play(each, reached)),
    { numRuns: 25, seed: 7, endOnFailure: true },
  );
  expect([...reached].sort()).toEqual(["conflict", "draft", "refused", "saved", "sending"]);
});

test("undo goes back through marks that are saved, unsent or chosen in a conflict, on any scale", async () => {
  const questionId = await service.addQuestion();
  const [listed] = await service.addAnswers(questionId, [""]);
  vi.stubGlobal("window", { localStorage: storage(), sessionStorage: storage() });
  vi.stubGlobal("localStorage", window.localStorage);
  const book = new MarkBook(
    (marks) => service.teacher.markAnswers(marks),
    () => {},
  );
  const history = new MarkHistory(book);
  const give = (score) => history.give([book.shown(listed)], { score, maxScore: 5 });
  const undone = async () => {
    history.undo(questionId, [listed]);
    await book.send();
    return (await all(service.teacher.listAnswers(questionId)))[0].mark;
  };
  await service.teacher.markAnswer(listed.id, 4);
  give(1);
  await book.send();
  history.insist(book.unsaved.value);
  await book.send();
  give(2);
  give(3);
  await service.teacher.putQuestion(questionId, { ...TIDES, maxScore: 10 });
  expect([await undone(), await undone(), await undone(), await undone()]).toEqual([4, 2, 8, 8]);
  expect(book.unsaved.value).toEqual([]);
});

test("a mark that the release left unsent does not replace one given since", async () => {
  const [older, newer] = await service.addAnswers(await service.addQuestion(), ["", "idk"]);
  await service.teacher.markAnswer(newer.id, 4);
  vi.stubGlobal("window", { localStorage: storage() });
  vi.stubGlobal("localStorage", window.localStorage);
  for (const { id } of [older, newer]) localStorage.setItem(`earthmark.mark.${id}`, JSON.stringify({ id, score: 1 }));
  const book = new MarkBook(
    (marks) => service.teacher.markAnswers(marks),
    () => {},
  );
  await book.send();
  expect([older, newer].map((answer) => book.shown(answer).mark)).toEqual([1, 4]);
  expect(book.unsaved.value).toMatchObject([{ state: "conflict", mark: { score: 1 }, conflict: { mark: 4 } }]);
});
