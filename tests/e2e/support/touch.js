// Touch gestures that pass through Chromium's gesture recogniser.

const MOVE_COUNT = 8;

/** Returns page options that emulate a `width` × `height` phone. */
export function getPhoneOptions(width, height) {
  return { viewport: { width, height }, hasTouch: true, isMobile: true };
}

/** Returns the point at `fraction` of the width and half of the height of `selector`. */
export async function getPoint(page, selector, fraction = 0.5) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + fraction * width, y: y + height / 2 };
}

/**
 * Drags one touch point through `points`. The timestamps add 0.2 s before touchEnd, which prevents
 * a fling.
 */
export async function swipe(page, ...points) {
  const devtools = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  const dispatchTouch = (type, touchPoints, delay) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints,
      timestamp: (timestamp += delay),
    });
  await dispatchTouch("touchStart", [points[0]], 0);
  for (const [index, to] of points.slice(1).entries()) {
    const from = points[index];
    for (let move = 1; move <= MOVE_COUNT; move++) {
      const interpolate = (axis) => from[axis] + ((to[axis] - from[axis]) * move) / MOVE_COUNT;
      await dispatchTouch("touchMove", [{ x: interpolate("x"), y: interpolate("y") }], 0.016);
    }
  }
  await dispatchTouch("touchEnd", [], 0.2);
  await devtools.detach();
}
