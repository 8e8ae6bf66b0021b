// The native viewer in a real window, with a browser in the same room.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import {
  getScriptState,
  getTelemetry,
  useBrowser,
  waitFor,
  waitForPhase,
  waitForSetting,
  waitForText,
} from "../support/browser.js";
import { addCleanup, startDaemon, waitUntil } from "../support/daemon.js";
import { afterAllTests } from "../support/hooks.js";
import { NativeViewer, startDisplay } from "../support/native.js";
import {
  captureScene,
  findDifferentPixels,
  spyOnGl,
  waitForStaticFrame,
} from "../support/render-probe.js";

const browser = useBrowser();
let display;
before(async () => (display = await startDisplay()));
afterAllTests(() => display.stop());

// Pixel coordinates in the 1280 × 800 window.
const WEIGHT_SLIDER = { thumb: [91, 183], middle: [142, 183] };
const PIN_BOX = [190, 243];
const FIRE_BUTTON = [636, 752];
const isBetweenPanels = ({ x, y }) => x > 276 && x < 996 && y > 60 && y < 680;

async function openNativeViewer(t, url, ...options) {
  const viewer = new NativeViewer(display, [...options, url]);
  addCleanup(t, () => viewer.stop());
  await viewer.waitForLine(/^shot/);
  await viewer.focus();
  return viewer;
}

test("each viewer tunes and fires shots that the other shows, through a restart", async (t) => {
  let daemon = await startDaemon();
  const page = await browser.open(t, { origin: daemon.url, viewport: { width: 800, height: 500 } });
  const native = await openNativeViewer(t, `${daemon.url}/r/${page.room}`, "--quality", "lowest");
  addCleanup(t, () => daemon.stop());

  native.drag(WEIGHT_SLIDER.thumb, WEIGHT_SLIDER.middle);
  await waitForSetting(page, "counterweight_mass", 6500);
  native.click(...PIN_BOX);
  native.runXdotool("type", "--", "-5 deg");
  native.click(...FIRE_BUTTON);
  await waitForSetting(page, "pin_angle", -5);
  await native.waitForLine(/shot 1, flight, Chase view/);

  native.press("space");
  await waitFor(page, () => __trebuchet.getState().paused);
  await native.waitForLine(
    new RegExp(`paused at ${(await getScriptState(page)).time.toFixed(3)} s`),
  );
  native.press("c");
  await native.waitForLine(/Wide view/);
  native.press("space");
  await waitForPhase(page, "impact");
  await native.waitForLine(new RegExp(`shot 1, impact, .*${(await getTelemetry(page)).hash}`));

  native.press("r");
  await native.waitForLine(/replay, Chase view/);
  native.press("v");
  await native.waitForLine(/released, replay/);
  native.press("Escape", "Return");
  await waitForPhase(page, "loaded");

  await daemon.stop();
  await native.waitForLine(
    /session error: (The connection to the server is lost|No daemon answers)/,
  );
  daemon = await startDaemon("--port", String(daemon.port));
  await native.waitForLine(/^shot 0, loaded/);
  await waitForSetting(page, "pin_angle", -25);
  await waitForText(page, "#error-banner", /^$/);
  await page.keyboard.press("Space");
  await native.waitForLine(/shot 1, flight/);
  await waitForPhase(page, "impact");
  await native.waitForLine(new RegExp(`shot 1, impact, .*${(await getTelemetry(page)).hash}`));
});

test("both draw one paused tick alike: under 0.5% of pixels differ by more than 8 in 255", async (t) => {
  const room = "alike";
  await browser.daemon.runCommand(room, { type: "fire", paused: true });
  await browser.daemon.runCommand(room, { type: "step", seconds: 1.6 });
  const page = await browser.open(t, {
    room,
    quality: "high",
    reducedMotion: "reduce",
    prepare: spyOnGl,
  });
  const images = [];
  for (const key of ["c", "w"]) {
    await page.keyboard.press(key);
    await waitForStaticFrame(page);
    images.push(await captureScene(page));
  }
  await page.close();

  const native = await openNativeViewer(
    t,
    `${browser.daemon.url}/r/${room}`,
    "--quality",
    "high",
    "--reduced-motion",
  );
  const maxDifferentCount = 0.005 * 720 * 620;
  for (const [index, key] of ["c", "w"].entries()) {
    const countDifferentPixels = async () =>
      findDifferentPixels(images[index], await native.takeScreenshot()).filter(isBetweenPanels)
        .length;
    assert.ok(
      (await countDifferentPixels()) > 20 * maxDifferentCount,
      "it is not yet showing the same view",
    );
    native.press(key);
    await waitUntil(
      async () => (await countDifferentPixels()) < maxDifferentCount,
      "the images to match",
    );
  }
});

test("the window resizes, fills the screen, lists its keys and joins another room", async (t) => {
  const native = await openNativeViewer(
    t,
    `${browser.daemon.url}/r/first`,
    "--quality",
    "lowest",
    "--reduced-motion",
  );
  const plain = await native.takeScreenshot();
  native.press("F1");
  assert.ok(
    findDifferentPixels(plain, await native.takeScreenshot()).filter(isBetweenPanels).length >
      100_000,
  );
  native.press("Escape");

  native.runXdotool("windowsize", native.window, 700, 500);
  await waitUntil(async () => (await native.takeScreenshot()).width === 700);
  native.press("F11");
  await waitUntil(async () => (await native.takeScreenshot()).width === 1280);

  const { prediction } = await browser.daemon.runCommand("second", {
    type: "config",
    preset: "loose",
  });
  native.press("F2");
  native.runXdotool("type", `${browser.daemon.url}/r/second`);
  native.press("Return");
  await native.waitForLine(new RegExp(prediction.hash));
});
