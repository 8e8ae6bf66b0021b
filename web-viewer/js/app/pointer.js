// Pointer input on the canvas: a drag orbits, the wheel or a pinch zooms, and a tap calls `onTap`.

const PIXELS_PER_NOTCH = 100;
const PIXELS_PER_LINE = 30;
const MAX_TAP_TRAVEL = 8; // [px]

/**
 * @param {HTMLElement} canvas
 * @param {import("../model/camera.js").Camera} camera
 * @param {(x: number, y: number) => void} onTap
 */
export function bindPointer(canvas, camera, onTap) {
  let travel = 0;
  canvas.onclick = ({ x, y }) => travel <= MAX_TAP_TRAVEL && onTap(x, y);

  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();

  canvas.onpointerdown = ({ pointerId, x, y }) => {
    travel = pointers.size > 0 ? Infinity : 0;
    canvas.setPointerCapture(pointerId);
    pointers.set(pointerId, { x, y });
  };
  canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);

  canvas.onpointermove = ({ pointerId, x, y }) => {
    const previous = pointers.get(pointerId);
    if (!previous) return;
    travel += Math.hypot(x - previous.x, y - previous.y);
    const other = [...pointers.values()].find((pointer) => pointer !== previous);
    if (other) {
      const previousDistance = Math.hypot(previous.x - other.x, previous.y - other.y);
      if (previousDistance > 0)
        camera.zoomBy(Math.hypot(x - other.x, y - other.y) / previousDistance);
    } else {
      camera.orbit(x - previous.x, y - previous.y);
    }
    pointers.set(pointerId, { x, y });
  };

  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    camera.zoomBy(Math.exp((-pixels / PIXELS_PER_NOTCH) * camera.tuning.zoom_per_notch));
  };
}
