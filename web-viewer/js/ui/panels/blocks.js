// Creates the DOM element for each kind of page block.
/** @import {Block, Button, Table} from "../../proto/pages.js" */
/** @import {ViewerModel} from "../../model/viewer-model.js" */
import { _ } from "../../proto/language.js";
import { commitTypedText, makeElement, makeProseNodes, makeTableRow } from "../widgets/dom.js";
import { makeFileChooser, makePageBox, makePageChoice } from "./page-box.js";
import { drawIcon, drawPlot } from "./plot.js";

/** @type {(button: Button, model: ViewerModel) => unknown} */
function runButtonAction(button, model) {
  const { classroom } = model;
  commitTypedText(); // Safari leaves the focus in a text box when a button is pressed.
  if (button.confirm && !confirm(button.confirm)) return;
  if (button.fetch) return classroom.downloadFile(button.fetch);
  if (button.command) return model.send(button.command, button.prints);
  if (button.does === "start_class") return classroom.createClass(button.link);
  if (button.link) return classroom.copyDesignLink(button.link, button.note);
  if (button.copies)
    return classroom.copyDaemonLink(button.copies, _("Pupils who open it need no code."));
  if (button.opens) return open(button.opens + location.search);
  if (button.goes) return location.assign(button.goes);
  if (button.does === "toggle_units") return model.toggleUnits();
  if (button.does === "save_secret") return classroom.saveTeacherLink();
  if (button.does === "show_secret") return classroom.showTeacherLink();
  if (button.does)
    return button.does === "forget" ? classroom.deleteToken() : classroom.copyTeacherLink();
  return model.platform.saveFile(button.name ?? "", button.text ?? "");
}

/** @type {(button: Button, model: ViewerModel) => HTMLElement} */
export function makeButton(button, model) {
  const { label, pressed, offered } = button;
  const onclick = () => runButtonAction(button, model);
  const element = makeElement("button", { onclick, className: offered ? "offered" : "" }, label);
  if (button.drawing) element.prepend(drawIcon(button.drawing));
  if (pressed !== undefined) element.ariaPressed = String(pressed);
  return element;
}

/** @type {(table: Table, model: ViewerModel) => HTMLElement} */
function makeTable({ rows: [head, ...rows], name, text, commands }, model) {
  const headCells = head.map((cell) => makeElement("th", { scope: "col" }, cell));
  const bodyRows = rows.map((cells, index) => {
    const row = makeTableRow(cells);
    if (!commands) return row;
    row.tabIndex = 0;
    row.onclick = () => model.send(commands[index]);
    row.onkeydown = ({ key }) => key === "Enter" && model.send(commands[index]);
    return row;
  });
  const tableHead = makeElement("thead", {}, makeElement("tr", {}, ...headCells));
  const table = makeElement("table", {}, tableHead, makeElement("tbody", {}, ...bodyRows));
  const block = makeElement("div", { className: "table" }, table);
  if (name) block.append(makeButton({ label: _("Save this table as CSV"), name, text }, model));
  return block;
}

/**
 * @param {string} address Such as "192.168.1.23:8080/join".
 * @returns {HTMLElement} Scaled to one line by class.css, with the port and path unbroken.
 */
function makeAddress(address) {
  const splitIndex = Math.max(address.search(/(:\d+)?\/[^/]*$/), 0);
  const suffix = makeElement("span", {}, address.slice(splitIndex));
  const line = makeElement("p", { className: "address" }, address.slice(0, splitIndex), suffix);
  line.style.setProperty("--character-count", String(address.length));
  return line;
}

/** @type {(block: Block) => object} Omits the fields that a block's element updates in place. */
export function getBlockIdentity(block) {
  const isInput = block.kind === "box" || block.kind === "choice";
  return isInput
    ? {
        ...block,
        text: undefined,
        invalid: undefined,
        value: undefined,
        command: undefined,
        removes: undefined,
      }
    : block;
}

/** @type {(block: Block, model: ViewerModel) => Element} */
export function makeBlock(block, model) {
  switch (block.kind) {
    case "heading":
      return makeElement("h3", {}, block.text);
    case "address":
      return makeAddress(block.text);
    case "table":
      return makeTable(block, model);
    case "plot":
      return drawPlot(block, model);
    case "buttons": {
      const buttons = block.buttons.map((button) => makeButton(button, model));
      return makeElement("div", { className: "buttons" }, ...buttons);
    }
    case "box":
      return makePageBox(block, model);
    case "choice":
      return makePageChoice(block, model);
    case "chooser":
      return makeFileChooser(block, model);
    default:
      return makeElement("p", { className: block.kind }, ...makeProseNodes(block.text));
  }
}
