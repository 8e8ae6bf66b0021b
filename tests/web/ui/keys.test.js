// Keyboard shortcuts, with a mock window.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bindKeys } from "../../../web-viewer/js/ui/keys.js";

/** Returns a function that dispatches an event and returns the actions that it caused. */
function bindMockWindow(replayPosition = null) {
  const listeners = [];
  const calls = [];
  const makeRecorder = (name) => (argument) =>
    calls.push(argument === undefined ? name : `${name} ${argument}`);
  globalThis.Element = class {};
  globalThis.addEventListener = (type, listener) => listeners.push({ type, listener });
  globalThis.document = {};
  const actionNames = ["stepTraverse", "toggleBlueprint", "togglePanelGroup", "stepHistory"];
  const replay =
    replayPosition === null ? null : { position: replayPosition, seek: makeRecorder("seek") };
  bindKeys({
    ...Object.fromEntries(actionNames.map((name) => [name, makeRecorder(name)])),
    player: { replay },
  });
  return (properties, eventType = "keydown") => {
    const event = { target: {}, preventDefault() {}, ...properties };
    for (const { type, listener } of listeners) if (type === eventType) listener(event);
    return calls.splice(0);
  };
}

test("a Latin layout keeps its letters, and another script uses the QWERTY positions", () => {
  const dispatchKey = bindMockWindow();
  for (const [layout, key, code, expected] of [
    ["Russian", "ц", "KeyW", ["toggleBlueprint"]],
    ["Russian with Caps Lock", "Ф", "KeyA", ["stepTraverse -1"]],
    ["Greek", "ς", "KeyW", ["toggleBlueprint"]],
    ["Greek", "β", "KeyB", ["togglePanelGroup workshop"]],
    ["Arabic", "لا", "KeyB", ["togglePanelGroup workshop"]],
    ["Thai", "ิ", "KeyB", ["togglePanelGroup workshop"]],
    ["AZERTY", "a", "KeyQ", ["stepTraverse -1"]],
    ["AZERTY", "q", "KeyA", []],
    ["Dvorak", "w", "Comma", ["toggleBlueprint"]],
    ["Dvorak", ",", "KeyW", []],
    ["BÉPO", "é", "KeyW", []],
  ]) {
    assert.deepEqual(dispatchKey({ key, code }), expected, `${key} on ${layout}`);
  }
});

test("Ctrl or Cmd with Z, Shift+Z and Y undo and redo on every layout", () => {
  const dispatchKey = bindMockWindow();
  for (const [event, expected] of [
    [{ key: "z", code: "KeyZ", ctrlKey: true }, ["stepHistory undo"]],
    [{ key: "z", code: "KeyZ", metaKey: true }, ["stepHistory undo"]],
    [{ key: "Z", code: "KeyZ", ctrlKey: true, shiftKey: true }, ["stepHistory redo"]],
    [{ key: "y", code: "KeyY", ctrlKey: true }, ["stepHistory redo"]],
    [{ key: "я", code: "KeyZ", ctrlKey: true }, ["stepHistory undo"]],
    [{ key: "z", code: "KeyY", ctrlKey: true }, ["stepHistory undo"]], // QWERTZ.
    [{ key: "w", code: "KeyZ", ctrlKey: true }, []], // AZERTY.
    [{ key: "z", code: "KeyZ", ctrlKey: true, altKey: true }, []],
    [{ key: "z", code: "KeyZ" }, []],
  ]) {
    assert.deepEqual(dispatchKey(event), expected, JSON.stringify(event));
  }
});

test("in a replay the arrow keys scrub, and no key traverses", () => {
  const dispatchKey = bindMockWindow(100.2);
  assert.deepEqual(dispatchKey({ key: "ArrowRight" }), ["seek 101"]);
  assert.deepEqual(dispatchKey({ key: "ArrowLeft", shiftKey: true }), ["seek 88"]);
  assert.deepEqual(dispatchKey({ key: "d" }), []);
  assert.deepEqual(bindMockWindow()({ key: "ArrowRight" }), ["stepTraverse 1"]);
});
