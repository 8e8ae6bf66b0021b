// Measures the panels, and finds the viewport: the uncovered rectangle that the camera frames.
/** @import {Rect} from "../model/projection.js" */
import { getElement } from "./widgets/dom.js";

const PANEL_IDS = ["drawer", "result", "dock", "result-bar", "sheet-tabs", "more"];
const TRANSITION_MS = 250;
const EMPTY_RECT = { left: 0, top: 0, right: 0, bottom: 0 };

/**
 * @param {Rect} rect
 * @returns {number} The width of the largest 4:3 rectangle that fits in `rect`.
 */
function scoreViewport({ left, top, right, bottom }) {
  const [width, height] = [right - left, bottom - top];
  return Math.min(width, (4 / 3) * height) + 1e-4 * (width + height); // The sum breaks ties.
}

/**
 * @param {Rect} rect
 * @param {Rect} panel
 * @returns {Rect[]} The maximal parts of `rect` beside, above and below `panel`.
 */
function subtractRect(rect, panel) {
  const isDisjoint =
    panel.left >= rect.right ||
    panel.right <= rect.left ||
    panel.top >= rect.bottom ||
    panel.bottom <= rect.top;
  if (isDisjoint) return [rect];
  return [
    { ...rect, left: panel.right },
    { ...rect, right: panel.left },
    { ...rect, top: panel.bottom },
    { ...rect, bottom: panel.top },
  ].filter((candidate) => scoreViewport(candidate) > 0);
}

/** Caches the panels' bounds, to avoid a forced reflow in every frame. */
export class Layout {
  /** @type {Rect[]} The bounds of opaque panels, behind which nothing is drawn. */
  coveredRects = [];
  #startRect = EMPTY_RECT;
  #endRect = EMPTY_RECT;
  #startTime = -Infinity;

  constructor() {
    const observer = new ResizeObserver(() => this.#measurePanels());
    for (const id of [...PANEL_IDS, "setup", "mechanism", "side", "scene"])
      observer.observe(getElement(id));
    this.#measurePanels();
  }

  /** @returns {Rect} The largest area that no panel covers. */
  get viewport() {
    const progress = (performance.now() - this.#startTime) / TRANSITION_MS;
    if (progress >= 1) return this.#endRect;
    const fraction = 1 - (1 - progress) ** 3;
    const interpolateEdge = (/** @type {keyof Rect} */ edge) =>
      this.#startRect[edge] + fraction * (this.#endRect[edge] - this.#startRect[edge]);
    return {
      left: interpolateEdge("left"),
      top: interpolateEdge("top"),
      right: interpolateEdge("right"),
      bottom: interpolateEdge("bottom"),
    };
  }

  /** Makes `viewport` ease to its next value, instead of jumping. Call before a sheet opens or closes. */
  startTransition() {
    this.#startRect = this.viewport;
    this.#startTime = performance.now();
  }

  #measurePanels() {
    const getBounds = (/** @type {string} */ id) => getElement(id).getBoundingClientRect();
    const windowRect = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    // A side panel on the right counts as its whole column, so that page changes do not move the view.
    const { left, top, right, bottom } = getBounds("side");
    const side = { left, top, right, bottom: left > innerWidth / 4 ? innerHeight : bottom };
    const candidates = [...PANEL_IDS.map(getBounds), side].reduce(
      (rects, panel) => rects.flatMap((rect) => subtractRect(rect, panel)),
      [windowRect],
    );
    this.#endRect =
      candidates.sort((first, second) => scoreViewport(second) - scoreViewport(first))[0] ??
      windowRect;
    const opaquePanels = document.querySelectorAll(":is(main, #drawer) > .panel");
    this.coveredRects = [...opaquePanels].map((panel) => panel.getBoundingClientRect());
  }
}
