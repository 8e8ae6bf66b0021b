// Input from a range slider. Browsers move a slider at the start of a touch, before they know
// whether the gesture is a scroll, so touch drags are recognised here and native input is ignored.

const DRAG_THRESHOLD = 10; // Horizontal travel at which a touch becomes a drag [px].
const THUMB_GRAB_RADIUS = 24; // A touch this near the thumb's centre drags it without a jump [px].

/**
 * @typedef {object} SliderListener
 * @property {() => void} beginDrag
 * @property {(value: number) => void} setValue
 * @property {() => void} endInput The drag or key press is over.
 */

/**
 * @param {HTMLInputElement} slider
 * @returns {{left: number, scale: number}} The thumb's centre at `min` [px], and pixels per unit.
 */
function measureTrack(slider) {
  const { left, width } = slider.getBoundingClientRect();
  const thumbWidth = parseFloat(getComputedStyle(slider).getPropertyValue("--thumb-size"));
  const span = Number(slider.max) - Number(slider.min);
  return { left: left + thumbWidth / 2, scale: (width - thumbWidth) / span };
}

/**
 * @param {HTMLInputElement} slider
 * @param {SliderListener} listener
 * @returns {() => void} Call after assigning `slider.value`.
 */
export function bindSliderInput(slider, listener) {
  /** @type {{x: number, y: number, value: number, isDrag: boolean} | null} The start of the current touch. */
  let touch = null;
  // Outlasts `touch`: after a scroll cancels the pointer, touch events still reach the slider.
  let isTouched = false;
  let displayedValue = slider.value;

  /** @param {string} value */
  const moveThumb = (value) => {
    slider.value = value; // Clamps, and rounds to a step.
    if (slider.value !== displayedValue) listener.setValue(slider.valueAsNumber);
  };

  slider.oninput = () => {
    if (isTouched) slider.value = displayedValue;
    else listener.setValue(slider.valueAsNumber);
  };
  slider.onchange = () => isTouched || listener.endInput();
  slider.addEventListener("touchstart", () => (isTouched = true), { passive: true });
  for (const type of ["touchend", "touchcancel"]) {
    slider.addEventListener(type, () => (isTouched = false));
  }

  slider.onpointerdown = ({ pointerType, button, x, y }) => {
    if (slider.disabled || button !== 0) return;
    if (pointerType === "touch") touch = { x, y, value: slider.valueAsNumber, isDrag: false };
    else listener.beginDrag();
  };
  slider.onpointermove = ({ x, y }) => {
    if (!touch) return;
    if (!touch.isDrag) {
      if (Math.abs(x - touch.x) < Math.max(DRAG_THRESHOLD, Math.abs(y - touch.y))) return;
      touch.isDrag = true;
      listener.beginDrag();
    }
    const { left, scale } = measureTrack(slider);
    const min = Number(slider.min);
    const grabOffset = touch.x - (left + (touch.value - min) * scale);
    const thumbX = Math.abs(grabOffset) <= THUMB_GRAB_RADIUS ? x - grabOffset : x;
    moveThumb(String(min + (thumbX - left) / scale));
  };
  slider.onpointerup = slider.onpointercancel = ({ type }) => {
    const isScroll = type === "pointercancel" && touch;
    if (isScroll && touch?.isDrag) moveThumb(String(touch.value));
    if (!touch || touch.isDrag) listener.endInput();
    touch = null;
  };
  return () => (displayedValue = slider.value);
}
