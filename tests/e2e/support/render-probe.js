// Observes the page's rendering through GL calls and screenshots.
import { PNG } from "pngjs";
import { waitForFrames } from "./browser.js";
import { waitUntil } from "./daemon.js";

/**
 * A `prepare` callback that records each frame's uniforms, and can skip the machine's draw calls.
 */
export function spyOnGl(page) {
  return page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    const { bufferSubData, drawElementsInstanced } = gl;
    window.spy = { blocks: [], hidesMachine: false };
    gl.clearBufferfv = () => {}; // Disables masking, so pixels under the panels are drawn.
    gl.bufferSubData = function (target, offset, block) {
      window.spy.blocks.push([...block]);
      bufferSubData.call(this, target, offset, block);
    };
    gl.drawElementsInstanced = function (...args) {
      const isPart = this.getVertexAttrib(9, this.VERTEX_ATTRIB_ARRAY_ENABLED);
      const isMainPass = this.getParameter(this.FRAMEBUFFER_BINDING) === null;
      if (!(window.spy.hidesMachine && isPart && isMainPass))
        drawElementsInstanced.apply(this, args);
    };
  });
}

/** Decodes the camera and selected frame fields from the shaders' `Scene` uniform block. */
function decodeSceneBlock(block) {
  const getVec3 = (first) => block.slice(first, first + 3);
  const frame = block.slice(20);
  return {
    eye: getVec3(0),
    right: getVec3(4),
    up: getVec3(8),
    forward: getVec3(12),
    zoom: [block[7], block[11]],
    shift: block.slice(16, 18),
    time: frame[0],
    beamAngle: frame[2],
    weightHeight: frame[5],
    pouch: [frame[8], frame[9], 0], // In the throwing plane.
    slingAngle: frame[10],
    stone: frame.slice(16, 19),
  };
}

/** Returns the frames drawn since the previous call. */
export async function takeDrawnFrames(page) {
  return (await page.evaluate(() => window.spy.blocks.splice(0))).map(decodeSceneBlock);
}

/** Waits until the camera pose and shot time are constant over 8 frames, and returns the last. */
export function waitForStaticFrame(page) {
  return waitUntil(async () => {
    await waitForFrames(page, 8);
    const frames = (await takeDrawnFrames(page)).slice(-8);
    const getPoseValues = ({ eye, forward, zoom, time }) => [...eye, ...forward, ...zoom, time];
    const [first, last] = [getPoseValues(frames[0]), getPoseValues(frames.at(-1))];
    return first.every((value, i) => value === last[i]) && frames.at(-1);
  }, "a static frame");
}

/** Projects the world position `point` to window pixels with the camera of `frame`. */
export function projectPoint(frame, point, { width, height }) {
  const projectOnAxis = (axis) =>
    axis.reduce((sum, component, i) => sum + component * (point[i] - frame.eye[i]), 0);
  const depth = projectOnAxis(frame.forward);
  const x = (projectOnAxis(frame.right) * frame.zoom[0]) / depth + frame.shift[0];
  const y = (projectOnAxis(frame.up) * frame.zoom[1]) / depth + frame.shift[1];
  return { x: ((1 + x) * width) / 2, y: ((1 - y) * height) / 2, depth };
}

/** Returns the canvas as a decoded PNG, without the panels. */
export async function captureScene(page) {
  await waitForFrames(page, 2);
  const captureInPage = () =>
    new Promise((done) => {
      window.rasterizesEveryFrame = true; // See limitFrameRate().
      requestAnimationFrame(() => {
        window.rasterizesEveryFrame = false;
        done(document.getElementById("scene").toDataURL());
      });
    });
  return PNG.sync.read(Buffer.from((await page.evaluate(captureInPage)).split(",")[1], "base64"));
}

export function countPixels({ data }, predicate) {
  let count = 0;
  for (let offset = 0; offset < data.length; offset += 4)
    count += predicate(data[offset], data[offset + 1], data[offset + 2]);
  return count;
}

/** Returns the pixels where two equal-sized images differ by over `threshold` in any channel. */
export function findDifferentPixels(first, second, threshold = 8) {
  const pixels = [];
  for (let offset = 0; offset < first.data.length; offset += 4) {
    const differs = [0, 1, 2].some(
      (component) =>
        Math.abs(first.data[offset + component] - second.data[offset + component]) > threshold,
    );
    if (differs)
      pixels.push({ x: (offset / 4) % first.width, y: Math.floor(offset / 4 / first.width) });
  }
  return pixels;
}

/** Returns the window positions that the machine and stone cover. Requires a static scene. */
export async function findMachinePixels(page) {
  const fullImage = await captureScene(page);
  await page.evaluate(() => (window.spy.hidesMachine = true));
  const baseline = await captureScene(page);
  await page.evaluate(() => (window.spy.hidesMachine = false));
  const scale = page.viewportSize().width / fullImage.width;
  return findDifferentPixels(fullImage, baseline, 0).map(({ x, y }) => ({
    x: scale * x,
    y: scale * y,
    size: scale,
  }));
}
