// Keyboard shortcuts. The focused control takes precedence for the keys that it uses.
/** @import {ViewerModel} from "../model/viewer-model.js" */
import { togglePanels } from "./panel-toggle.js";
import { isTextBox } from "./widgets/dom.js";

/** @typedef {(model: ViewerModel, event: KeyboardEvent) => void} Handler */

const SHIFT_SCRUB_FRAMES = 12; // 0.1 s.

/** @type {Record<string, Handler>} */
const BINDINGS = {
  " ": (model) => model.runPrimaryAction(),
  enter: (model) => model.windMachine(),
  c: (model) => model.camera.cycleMode(),
  t: (model) => model.togglePaths(),
  w: (model) => model.toggleBlueprint(),
  h: togglePanels,
  r: (model) => model.startReplay(),
  b: (model) => model.togglePanelGroup("workshop"),
  l: (model) => model.togglePanelGroup("lessons"),
  g: (model) => model.togglePanelGroup("campaign"),
  k: (model) => model.togglePanelGroup("class"),
  m: (model) => model.toggleAudio(),
  u: (model) => model.toggleUnits(),
  a: makeTraverseHandler(-1),
  d: makeTraverseHandler(1),
  arrowleft: makeTraverseHandler(-1),
  arrowright: makeTraverseHandler(1),
};

/** @type {Record<string, Handler>} During a replay these take precedence. */
const REPLAY_BINDINGS = {
  s: ({ player }) => player.replay?.cycleSpeed(),
  v: ({ player }) => player.replay?.toggleCloseUp(),
  escape: (model) => model.stopReplay(),
  arrowleft: makeSeekHandler(-1),
  arrowright: makeSeekHandler(1),
  home: makeSeekHandler(-Infinity),
  end: makeSeekHandler(Infinity),
  // During a replay, no key changes the room's traverse.
  a: () => {},
  d: () => {},
};

const REPEATING_KEYS = ["a", "d", "arrowleft", "arrowright"];

/** @type {(direction: number) => Handler} */
function makeTraverseHandler(direction) {
  return (model, event) => model.stepTraverse(event.shiftKey ? 8 * direction : direction);
}

/**
 * @param {number} frameCount Negative for backward.
 * @returns {Handler}
 */
function makeSeekHandler(frameCount) {
  return ({ player: { replay } }, { shiftKey }) =>
    replay?.seek(Math.round(replay.position) + frameCount * (shiftKey ? SHIFT_SCRUB_FRAMES : 1));
}

/**
 * A Latin layout, such as AZERTY or Dvorak, keeps its own letters. A letter of any other script
 * stands for the Latin letter at the same position on a QWERTY keyboard, as its keycap shows.
 * @param {KeyboardEvent} event Autofill sends one with no `key`.
 * @returns {string} In lower case.
 */
function getShortcutKey({ key = "", code }) {
  const isOtherScript = /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isOtherScript ? code.replace(/^Key/, "") : key).toLowerCase();
}

/** @type {(focused: Element, key: string) => boolean} */
function isConsumedBy(focused, key) {
  if (isTextBox(focused)) return true;
  if (focused.matches("tr, a")) return key === "enter";
  if (focused.matches("input[type=range]")) return /^(arrow|home$|end$)/.test(key);
  if (focused.matches("input[type=checkbox]")) return key === " ";
  return focused.matches("button, summary, input[type=file]") && (key === " " || key === "enter");
}

/** Blurs a control after a click, so that Space and Enter stay shortcuts. */
function releaseFocusAfterPointer() {
  let isPointerInput = false;
  addEventListener("pointerdown", () => (isPointerInput = true), true);
  addEventListener("keydown", () => (isPointerInput = false), true);
  /** @type {(selector: string) => () => void} */
  const makeBlurHandler = (selector) => () => {
    const focused = document.activeElement;
    if (isPointerInput && focused instanceof HTMLElement && focused.matches(selector))
      focused.blur();
  };
  addEventListener("click", makeBlurHandler("button, tr, summary, input[type=checkbox]"));
  addEventListener("change", makeBlurHandler("select"));
}

/**
 * Binds Undo and Redo of the design. A text box with uncommitted typing keeps the browser's undo.
 * @param {ViewerModel} model
 */
function bindHistoryKeys(model) {
  /** @type {EventTarget | null} */
  let uncommittedInput = null;
  addEventListener("input", ({ target }) => (uncommittedInput = target), true);
  for (const type of ["change", "focusout"]) {
    addEventListener(type, () => (uncommittedInput = null), true);
  }
  addEventListener("keydown", (event) => {
    const key = getShortcutKey(event);
    // Windows reports AltGr as Ctrl+Alt.
    const hasModifier = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!hasModifier || !["z", "y"].includes(key) || event.target === uncommittedInput) return;
    event.preventDefault();
    if (!event.repeat) model.stepHistory(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}

/** @param {ViewerModel} model */
export function bindKeys(model) {
  releaseFocusAfterPointer();
  bindHistoryKeys(model);
  addEventListener("keydown", (event) => {
    const key = getShortcutKey(event);
    const bindings = model.player.replay ? { ...BINDINGS, ...REPLAY_BINDINGS } : BINDINGS;
    if (!Object.hasOwn(bindings, key) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && isConsumedBy(event.target, key)) return;
    event.preventDefault();
    if (!event.repeat || REPEATING_KEYS.includes(key)) bindings[key](model, event);
  });
}
