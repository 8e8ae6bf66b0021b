// DOM helpers. Strings are always inserted as text nodes, never as HTML.
import { clamp } from "../../model/util.js";

/** @param {string} id Must exist in the document. */
export function getElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function makeElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function makeSvgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Returns the nodes of `text`, in which no line breaks within a quantity such as 47.3 m/s, or within
 * an option such as --lan. Firefox would break even after the slash.
 * @param {string} text
 */
export function makeProseNodes(text) {
  return text
    .split(/(\d[\d.,]{0,12}\s[a-z]{1,2}(?:\/[a-z]{1,2})?\b|--[a-z][a-z-]{0,20})/i)
    .map((part, index) => (index % 2 ? makeElement("span", { className: "no-wrap" }, part) : part));
}

/** @type {(target: EventTarget | null) => target is HTMLElement} */
export function isTextBox(target) {
  return target instanceof Element && target.matches("input[type=text], textarea");
}

/** Blurs the focused text box, if there is one, which submits its text. */
export function commitTypedText() {
  const focused = document.activeElement;
  if (isTextBox(focused)) focused.blur();
}

// These three run every frame, so they write to the DOM only if the value differs.

/** @type {(element: Element, text: string) => void} */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(element: Element, name: string, value: unknown) => void} */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** @type {(element: HTMLElement, isVisible: boolean) => void} */
export function setVisible(element, isVisible) {
  if (element.hidden === isVisible) element.hidden = !isVisible;
}

/**
 * Sets the filled `fraction` of a bar or a slider's track.
 * @param {HTMLElement} element
 * @param {number} fraction
 */
export function setFillFraction(element, fraction) {
  element.style.setProperty("--fill-fraction", `${Math.round(100 * clamp(fraction, 0, 1))}%`);
}

/** @type {(cells: string[]) => HTMLElement} Returns a table row whose first cell is its header. */
export function makeTableRow([header, ...cells]) {
  const dataCells = cells.map((cell) => makeElement("td", {}, cell));
  return makeElement("tr", {}, makeElement("th", { scope: "row" }, header), ...dataCells);
}

/** @type {(name: string, value: string) => HTMLElement} Returns a row of a description list. */
export function makeTermRow(name, value) {
  return makeElement("div", {}, makeElement("dt", {}, name), makeElement("dd", {}, value));
}

/** @type {WeakMap<Element, {key: string, json: string}>} Of the item that each element displays. */
const itemByElement = new WeakMap();

/**
 * Calls `listener` when reconcileChildren() keeps `element` for an item that has changed.
 * @param {Element} element
 * @param {(item: never) => void} listener
 */
export function onItemChange(element, listener) {
  element.addEventListener("itemchange", (event) =>
    listener(/** @type {CustomEvent<never>} */ (event).detail),
  );
}

/**
 * Gives `parent` one child for each of `items`. A child is kept if an item still has its identity,
 * which preserves its focus and typed text.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item) => Element} makeChild
 * @param {(item: Item) => unknown} getIdentity Results are compared as JSON.
 */
export function reconcileChildren(parent, items, makeChild, getIdentity = (item) => item) {
  const unused = new Set(parent.children);
  const children = items.map((item) => {
    const [key, json] = [JSON.stringify(getIdentity(item)), JSON.stringify(item)];
    const kept = [...unused].find((child) => itemByElement.get(child)?.key === key);
    if (kept && itemByElement.get(kept)?.json !== json)
      kept.dispatchEvent(new CustomEvent("itemchange", { detail: item }));
    const child = kept ?? makeChild(item);
    itemByElement.set(child, { key, json });
    unused.delete(child);
    return child;
  });
  for (const child of unused) child.remove();
  for (const [index, child] of children.entries()) {
    // Moving an element would blur it, so the focused child's predecessors move instead.
    while (child.contains(document.activeElement) && parent.children[index] !== child)
      child.after(parent.children[index]);
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children.item(index));
  }
}
