// The input blocks of a page: the text `box`, the drop-down `choice` and the file `chooser`.
/** @import {Box, Choice, FileChooser} from "../../proto/pages.js" */
/** @import {ViewerModel} from "../../model/viewer-model.js" */
import { _, getCatalogue } from "../../proto/language.js";
import { commitTypedText, getElement, makeElement, onItemChange } from "../widgets/dom.js";
import { bindListBoxKeys } from "../widgets/list-box.js";

const GRID_COLUMN_COUNT = 12; // Of #blocks, in side.css.

/**
 * @param {Pick<Box, "label" | "narrow" | "multiline" | "columns" | "heading">} block
 * @param {HTMLElement} control
 */
function makeRow({ label, narrow, multiline, columns, heading = "" }, control) {
  const row = makeElement("div", { className: "box" });
  row.append(makeElement("label", {}, columns ? heading : label, control));
  row.classList.toggle("narrow", Boolean(narrow));
  row.classList.toggle("multiline", Boolean(multiline));
  if (columns) {
    control.ariaLabel = label;
    row.classList.add("cell");
    row.style.gridColumn = `span ${GRID_COLUMN_COUNT / columns}`;
  }
  return row;
}

/** @param {HTMLElement} control Loses the focus to the next box or list of the page, if any. */
function focusNextControl(control) {
  /** @type {HTMLElement[]} */
  const controls = Array.from(getElement("blocks").querySelectorAll(".box label > *"));
  control.blur();
  controls[controls.indexOf(control) + 1]?.focus();
}

/** A phone's decimal keypad has the phone's own decimal mark or, on some phones, only a point. */
function canUseKeypad() {
  return getCatalogue().decimal_mark === "." && (0.5).toLocaleString().includes(".");
}

/** @type {WeakMap<Element, () => {key: string, text: string} | null>} Returns a box's unsent text. */
const draftGetters = new WeakMap();

/** @type {(box: Box) => string} Identifies a box whatever its labels. */
const getDraftKey = ({ command, field }) => JSON.stringify([command, field]);

/** @type {(box: Box) => string | undefined} Returns the unsent text of the element that `box` replaces. */
function findDraft(box) {
  const inputs = [...getElement("blocks").querySelectorAll("input, textarea")];
  const drafts = inputs.map((input) => draftGetters.get(input)?.());
  return drafts.find((draft) => draft?.key === getDraftKey(box))?.text;
}

/** @type {(box: Box, model: ViewerModel) => HTMLElement} */
export function makePageBox(box, model) {
  const {
    field,
    button,
    multiline,
    numeric,
    advances,
    wraps,
    autosaves,
    sends_draft: sendsDraft,
  } = box;
  const input = multiline
    ? makeElement("textarea", wraps ? { rows: 4 } : { rows: 5, wrap: "off" })
    : makeElement("input", { type: "text", enterKeyHint: button ? "go" : "done" });
  Object.assign(input, { autocomplete: "off", spellcheck: Boolean(wraps) });
  if (numeric && canUseKeypad()) input.inputMode = "decimal";
  if (advances) Object.assign(input, { enterKeyHint: "next", onfocus: () => input.select() });

  let isTyping = false;
  let isAwaitingNextRow = false;
  const showPageText = () => {
    isTyping = false;
    input.ariaInvalid = box.invalid ? "true" : null;
    const text =
      model.autosave.getUnsavedText(box.command, field) ??
      model.answerDraft.restoreText(box) ??
      box.text;
    if (input.value === text) return;
    input.value = text;
    if (advances && input === document.activeElement) input.select();
  };
  // Refused text stays in its box, marked, until it is edited or Esc restores the setting.
  const submitText = async () => {
    isTyping = false;
    if (autosaves) return model.autosave.flush();
    const command = { ...box.command, [field]: input.value };
    const isAccepted = await (sendsDraft ? model.answerDraft.submit(command) : model.send(command));
    if (!isAccepted) input.ariaInvalid = "true";
    return isAccepted;
  };
  input.oninput = () => {
    isTyping = true;
    input.ariaInvalid = null;
    if (autosaves) model.autosave.queue(box.command, field, input.value);
    if (sendsDraft) model.answerDraft.setText(box, input.value);
  };
  input.onblur = () => isTyping && !button && submitText();
  input.onkeydown = async (event) => {
    const { key, isComposing } = event;
    const isEnter = key === "Enter" && !multiline && !isComposing;
    if (isEnter) event.preventDefault(); // Otherwise it would open a list that takes the focus.
    if (key === "Escape" && !autosaves) showPageText();
    if (isEnter && button && input.value && !(await submitText())) return;
    // A table's blank row has no next row until the daemon has added it.
    isAwaitingNextRow = isEnter && box.removes === null;
    if (isAwaitingNextRow) return isTyping && submitText();
    if (isEnter && advances) focusNextControl(input);
    else if (isEnter || key === "Escape") input.blur(); // Space is then a shortcut again.
  };
  showPageText();
  // A change of language replaces every box. One with no button was submitted when it lost the focus.
  const draft = findDraft(box);
  isTyping = draft !== undefined;
  input.value = draft ?? input.value;
  if (button)
    draftGetters.set(input, () => (isTyping ? { key: getDraftKey(box), text: input.value } : null));

  const row = makeRow(box, input);
  if (box.caption !== undefined)
    row.prepend(makeElement("span", { className: "caption" }, box.caption));
  if (box.removes !== undefined) {
    const onclick = () => box.removes && model.send(box.removes);
    const properties = { ariaLabel: box.remove_label, disabled: !box.removes, tabIndex: -1 };
    const remove = makeElement("button", { className: "remove", onclick, ...properties }, "×");
    row.append(remove);
    onItemChange(row, (/** @type {Box} */ { removes }) => (remove.disabled = !removes));
  }
  if (button)
    row.append(makeElement("button", { onclick: () => input.value && submitText() }, button));
  onItemChange(row, (/** @type {Box} */ changed) => {
    // Another viewer has changed what this box edits, and every keystroke is already stored.
    if ((autosaves || sendsDraft) && getDraftKey(changed) !== getDraftKey(box)) isTyping = false;
    box = changed;
    if (!isTyping) showPageText();
    if (!isAwaitingNextRow || !box.removes) return;
    isAwaitingNextRow = false;
    if (input === document.activeElement) queueMicrotask(() => focusNextControl(input));
  });
  return row;
}

/** @type {(choice: Choice, model: ViewerModel) => HTMLElement} */
export function makePageChoice(choice, model) {
  const { options, field } = choice;
  const placeholder = makeElement("option", { hidden: true, disabled: true }, _("Choose…"));
  const select = makeElement("select", {}, ...options.map(({ label }) => new Option(label)));
  select.prepend(placeholder);
  const showPageValue = () =>
    (select.selectedIndex = 1 + options.findIndex(({ value }) => value === choice.value));
  select.onchange = async () => {
    const { value } = options[select.selectedIndex - 1];
    commitTypedText(); // The choice may change the text of a box that still has the focus.
    const isAccepted = await model.send({ ...choice.command, [field]: value });
    // A list with no value is a menu, from which the same option may be chosen again.
    if (!isAccepted || choice.value === undefined) showPageValue();
  };
  bindListBoxKeys(select);
  showPageValue();

  const row = makeRow(choice, select);
  onItemChange(row, (/** @type {Choice} */ changed) => {
    choice = changed;
    showPageValue();
  });
  return row;
}

/** @type {(chooser: FileChooser, model: ViewerModel) => HTMLElement} */
export function makeFileChooser({ label, command, accept }, model) {
  const input = makeElement("input", { type: "file", accept: accept ?? ".json,application/json" });
  input.onchange = async () => {
    await model.sendFile(command, input.files?.[0], accept !== undefined);
    input.value = ""; // Selecting the same file again then fires `change`.
    input.blur();
  };
  // The browser would label the input in its own language, which may not be the viewer's.
  input.className = "visually-hidden";
  const button = makeElement("span", { className: "file-button" }, _("Choose a file…"));
  return makeElement("label", {}, label, input, button);
}
