// Rendering on a GPU that has only WebGL2's minimum limits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fireAndPause, useBrowser, waitFor } from "../support/browser.js";
import {
  captureScene,
  findDifferentPixels,
  spyOnGl,
  waitForStaticFrame,
} from "../support/render-probe.js";

const browser = useBrowser();

/**
 * Runs in the page. Enforces the minimum limits of OpenGL ES 3.0, records each
 * excess in `window.limitViolations`, and makes undefined calls of built-in functions return nonsense.
 */
function emulateMinimalGpu() {
  const MAX_SIZE = 2048;
  const gl = WebGL2RenderingContext.prototype;
  const violations = (window.limitViolations = []);

  /** Wraps GL function `name` to skip and record each call for which `isAllowed` is false. */
  function restrictCall(name, isAllowed) {
    const original = gl[name];
    gl[name] = function (...args) {
      if (isAllowed(...args)) return original.apply(this, args);
      violations.push(`${name}(${args})`);
    };
  }
  const isWithinLimit = (width, height) => Math.max(width, height) <= MAX_SIZE;
  restrictCall("texStorage2D", (...args) => isWithinLimit(args[3], args[4]));
  restrictCall("texImage2D", (...args) => isWithinLimit(args[3], args[4]));
  restrictCall("texStorage3D", (...args) => isWithinLimit(args[3], args[4]) && args[5] <= 256);
  restrictCall("renderbufferStorage", (...args) => isWithinLimit(args[2], args[3]));
  restrictCall(
    "renderbufferStorageMultisample",
    (...args) => args[1] <= 4 && isWithinLimit(args[3], args[4]),
  );
  restrictCall("enableVertexAttribArray", (location) => location < 16);
  restrictCall("activeTexture", (unit) => unit - gl.TEXTURE0 < 16);
  restrictCall(
    "bufferData",
    (target, data) => target !== gl.UNIFORM_BUFFER || data.byteLength <= 16384,
  );

  const { getParameter, shaderSource } = gl;
  gl.getParameter = function (name) {
    const isSizeLimit = [gl.MAX_TEXTURE_SIZE, gl.MAX_RENDERBUFFER_SIZE].includes(name);
    return isSizeLimit ? MAX_SIZE : getParameter.call(this, name);
  };

  const strictBuiltIns = `
    precision highp float;
    #define ALL_DIMENSIONS(F) F(float) F(vec2) F(vec3)
    float get_min(float x) { return x; }
    float get_min(vec2 x) { return min(x.x, x.y); }
    float get_min(vec3 x) { return min(x.x, get_min(x.yz)); }
    #define DEFINE_STRICT(T) \\
      T strict_smoothstep(float a, float b, T x) { return a < b ? smoothstep(a, b, x) : T(1e6); } \\
      T strict_sqrt(T x) { return get_min(x) >= 0.0 ? sqrt(x) : T(1e6); } \\
      T strict_inversesqrt(T x) { return get_min(x) > 0.0 ? inversesqrt(x) : T(1e6); } \\
      T strict_log2(T x) { return get_min(x) > 0.0 ? log2(x) : T(1e6); }
    ALL_DIMENSIONS(DEFINE_STRICT)`;
  gl.shaderSource = function (shader, source) {
    const [version, ...lines] = source.split("\n");
    const body = lines.join("\n").replace(/\b(smoothstep|sqrt|inversesqrt|log2)\(/g, "strict_$1(");
    // Every branch of the preprocessor is counted, which can only overestimate.
    const varyingCount = [...body.matchAll(/^(?:flat )?VARYING \w+ (.*?);/gm)].flatMap(
      ([, names]) => names.split(","),
    ).length;
    if (varyingCount > 15) violations.push(`${varyingCount} varyings`);
    shaderSource.call(this, shader, [version, strictBuiltIns, body].join("\n"));
  };
}

test("a minimal GPU draws the same images, and a canvas no larger than it can", async (t) => {
  const options = {
    quality: "high",
    viewport: { width: 640, height: 520 },
    reducedMotion: "reduce",
  };
  const reference = await browser.open(t, { ...options, prepare: spyOnGl });
  const minimal = await browser.open(t, {
    ...options,
    room: reference.room,
    prepare: (page) => Promise.all([spyOnGl(page), page.addInitScript(emulateMinimalGpu)]),
  });
  const captureStaticScene = (page) => waitForStaticFrame(page).then(() => captureScene(page));
  async function assertSameImage(description) {
    const [expected, actual] = await Promise.all([reference, minimal].map(captureStaticScene));
    assert.deepEqual(await minimal.evaluate(() => window.limitViolations), []);
    const differentCount = findDifferentPixels(expected, actual).length;
    assert.ok(
      differentCount < 0.001 * expected.width * expected.height,
      `${description}: ${differentCount} pixels differ`,
    );
  }

  await assertSameImage("loaded");
  await fireAndPause(reference, {}, 5);
  await waitFor(minimal, () => __trebuchet.getState().time === 5);
  await assertSameImage("in flight");

  await reference.close();
  await minimal.setViewportSize({ width: 4096, height: 400 });
  await waitFor(minimal, () => {
    const { width, height } = document.getElementById("scene");
    return width === 2048 && height === 200;
  });
  assert.deepEqual(minimal.consoleErrors, []);
});
