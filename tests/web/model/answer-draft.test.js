// A typed sentence survives a reload and a lost connection, and never passes to another pupil.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AnswerDraft } from "../../../web-viewer/js/model/answer-draft.js";

const COMMAND = { type: "answer", step: 3, lesson: 1 };
const BOX = { kind: "box", command: COMMAND, field: "value", text: "" };

/** Returns a browser whose storage has the unsent text "Drag" of pupil 1. */
function makeBrowser() {
  const items = new Map();
  const platform = { getItem: (key) => items.get(key) ?? null, setItem: items.set.bind(items) };
  const requests = [];
  const send = (command) => new Promise((resolve) => requests.push({ command, resolve }));
  function loadPage(pupil) {
    const session = { status: "open", membership: { pupil }, page: null };
    const draft = new AnswerDraft(session, platform, send);
    function showBlocks(...blocks) {
      session.page = { blocks };
      draft.handlePageChange();
    }
    return { session, draft, showBlocks };
  }
  loadPage(1).draft.setText(BOX, "Drag");
  return { requests, loadPage };
}

test("a draft is restored after a reload, and sent until the daemon has answered", async () => {
  const { requests, loadPage } = makeBrowser();
  const { session, draft, showBlocks } = loadPage(1);
  showBlocks(BOX);
  assert.equal(draft.restoreText(BOX), "Drag");
  assert.equal(requests.length, 0);

  showBlocks();
  showBlocks();
  session.status = "lost";
  await requests[0].resolve(false);
  session.status = "open";
  showBlocks();
  const expected = { ...COMMAND, value: "Drag", draft: true };
  assert.deepEqual(
    requests.map(({ command }) => command),
    [expected, expected],
  );
  await requests[1].resolve(true);
  assert.equal(loadPage(1).draft.restoreText(BOX), undefined);
});

test("a refused draft is not sent again, and returns if its step reopens", async () => {
  const { requests, loadPage } = makeBrowser();
  const { draft, showBlocks } = loadPage(1);
  draft.restoreText(BOX);
  showBlocks();
  await requests[0].resolve(false);
  showBlocks();
  assert.equal(requests.length, 1);
  assert.equal(draft.restoreText(BOX), "Drag");
});

test("a stored draft does not replace an answer from another device", () => {
  const { requests, loadPage } = makeBrowser();
  const { draft, showBlocks } = loadPage(1);
  assert.equal(draft.restoreText({ ...BOX, text: "Finished at home" }), undefined);
  showBlocks();
  assert.equal(requests.length, 0);
});

test("another pupil on the same browser neither sees nor sends the draft, and deletes it", () => {
  const { requests, loadPage } = makeBrowser();
  loadPage(undefined).showBlocks(); // Every connection starts as a visitor.
  assert.equal(loadPage(1).draft.restoreText(BOX), "Drag");

  const { draft, showBlocks } = loadPage(2);
  assert.equal(draft.restoreText(BOX), undefined);
  draft.flush();
  showBlocks(BOX);
  assert.equal(requests.length, 0);
  assert.equal(loadPage(1).draft.restoreText(BOX), undefined);
});
