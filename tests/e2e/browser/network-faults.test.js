// Latency, lost connections, concurrent edits and missing WebGL.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  fireAndPause,
  getScriptState,
  launchBrowser,
  openRoom,
  scrubTo,
  startReplay,
  useBrowser,
  waitFor,
  waitForFrames,
  waitForPhase,
  waitForSetting,
  waitForText,
  waitForTextAfter,
} from "../support/browser.js";
import { addCleanup, sleep, startDaemon, waitUntil } from "../support/daemon.js";
import {
  captureScene,
  findDifferentPixels,
  spyOnGl,
  takeDrawnFrames,
  waitForStaticFrame,
} from "../support/render-probe.js";
import { startSlowProxy } from "../support/proxy.js";

const browser = useBrowser();

const clickButton = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

async function openThroughSlowProxy(t, prepare) {
  const proxy = await startSlowProxy(browser.daemon.port, { roundTripMs: 150, jitterMs: 50 });
  const page = await browser.open(t, { origin: proxy.url, prepare });
  addCleanup(t, proxy.stop);
  return { proxy, page };
}

/**
 * Runs in the page. Disables command expiry and the heartbeat, for a stall of unbounded duration.
 */
function disableTimeouts() {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    send.call(this, JSON.stringify({ ...JSON.parse(text), expires: undefined }));
  };
  Date.now = () => 0;
  window.setInterval = () => 0;
}

test("on a slow network a drag is never pulled back, its moves coalesce, and Fire uses the last", async (t) => {
  const sent = [];
  const recordSentFrames = (page) =>
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  const { proxy, page } = await openThroughSlowProxy(t, (opened) => {
    recordSentFrames(opened);
    return opened.addInitScript(disableTimeouts);
  });
  const { x, y, width } = await page.locator("#slide-counterweight_mass").boundingBox();
  const displayedValues = [];
  await page.mouse.move(x + 0.3 * width, y + 7);
  await page.mouse.down();
  for (let move = 1; move <= 40; move++) {
    if (move === 25) proxy.hold();
    await page.mouse.move(x + (0.3 + 0.015 * move) * width, y + 7);
    displayedValues.push(Number(await page.inputValue("#set-counterweight_mass")));
  }
  await page.mouse.up();
  await page.keyboard.press("Space");
  proxy.release();
  await waitForPhase(page, "flight");

  assert.ok(
    displayedValues.every((value, i) => i === 0 || value > displayedValues[i - 1]),
    String(displayedValues),
  );
  assert.ok(sent.length < 36, `${sent.length} commands`);
  const { config, prediction, result } = await browser.daemon.runCommand(page.room, {
    type: "step",
    seconds: 60,
  });
  assert.equal(config.counterweight_mass, displayedValues.at(-1));
  assert.equal(result.hash, prediction.hash);
});

test("what is being typed survives someone else's change, and Fire uses it", async (t) => {
  const { page } = await openThroughSlowProxy(t);
  await page.fill("#set-pin_angle", "-3");
  await browser.daemon.runCommand(page.room, { type: "config", values: { pin_angle: 10 } });
  await waitForSetting(page, "pin_angle", 10);
  await page.keyboard.type("1");
  await page.click("#fire");
  await waitForPhase(page, "sling");
  const { config, prediction, result } = await browser.daemon.runCommand(page.room, {
    type: "step",
    seconds: 60,
  });
  assert.deepEqual([config.pin_angle, result.hash], [-31, prediction.hash]);
});

test("a shot never runs backward through jitter and a stall, and is seen to its end", async (t) => {
  const { proxy, page } = await openThroughSlowProxy(t, spyOnGl);
  await page.click("#fire");
  await waitForPhase(page, "flight");
  proxy.hold();
  await sleep(1000);
  proxy.release();
  await waitForText(page, "#verdict", /^Result/);
  const times = (await takeDrawnFrames(page)).map(({ time }) => time);
  assert.ok(times.every((time, i) => i === 0 || time >= times[i - 1]));
  assert.ok(times.filter((time) => time > 4.5 && time < 8.5).length > 4);
});

test("after a reload the shot is where it was, and all of it can be replayed", async (t) => {
  const page = await browser.open(t, { prepare: spyOnGl });
  const { release_time, release_height } = await fireAndPause(page, {}, 6);
  await page.reload();
  await waitFor(page, () => window.__trebuchet?.ready);
  assert.equal((await waitForStaticFrame(page)).time, 6);

  await page.evaluate(() => __trebuchet.step(30));
  await startReplay(page);
  await scrubTo(page, release_time);
  assert.ok(Math.abs((await waitForStaticFrame(page)).stone[1] - release_height) < 0.2);

  await page.click("#replay-release");
  await waitForText(page, "#replay-speed", /0\.05×/);
  await waitUntil(async () =>
    (await takeDrawnFrames(page)).some(
      ({ eye }) => Math.hypot(eye[0] + 4, eye[1] - 16, eye[2]) < 9,
    ),
  );
});

test("a stalled connection is detected, its commands expire, and the view is restored", async (t) => {
  const { proxy, page } = await openThroughSlowProxy(t);
  const { daemon } = browser;
  await fireAndPause(page, {}, 30);
  await page.keyboard.press("b");
  for (const name of ["Explore", "Optimise"]) await clickButton(page, name);
  const tensionCap = page.getByLabel("Cap on sling tension");
  await tensionCap.fill("5000");
  await tensionCap.press("Enter");
  await clickButton(page, "Aim");
  await tensionCap.waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await waitForPhase(page, "loaded");

  proxy.hold();
  await waitForTextAfter(
    page,
    "#toast",
    /Not confirmed, and not sent again: Fire, Release pin/,
    async () => {
      await page.keyboard.press("Space");
      await page.locator("#slide-pin_angle").fill("-40");
      await page.keyboard.press("r");
      await daemon.runCommand(page.room, { type: "config", values: { pin_angle: -10 } });
    },
  );
  await waitForText(page, "#error-banner", /connection to the server is lost/);
  proxy.release();
  await waitForSetting(page, "pin_angle", -10);
  // The daemon reads all data on the abandoned socket before the close, which lowers `viewers`.
  await waitUntil(async () => (await daemon.getState(page.room)).viewers === 1);
  const { config, shot } = await daemon.getState(page.room);
  assert.deepEqual([config.pin_angle, shot], [-10, 1]);
  assert.equal((await getScriptState(page)).replaying, true);
  await clickButton(page, "Explore");
  assert.match(await tensionCap.inputValue(), /^5,?000/);
});

test("a replay is private, and Ctrl+Z undoes typing first and then the design", async (t) => {
  const page = await browser.open(t);
  const { daemon } = browser;
  await fireAndPause(page, {}, 30);
  await startReplay(page);
  await daemon.runCommand(page.room, { type: "config", values: { pin_angle: -10 } });
  await waitForPhase(page, "loaded");
  await waitForFrames(page);
  assert.equal((await getScriptState(page)).replaying, true);
  for (const key of ["Home", "Shift+ArrowRight", "ArrowLeft", "d"]) await page.keyboard.press(key);
  await waitUntil(async () => (await page.inputValue("#replay-position")) === "11");

  await page.click("#set-sling_length");
  const committedText = await page.inputValue("#set-sling_length");
  await page.keyboard.type("9");
  await page.keyboard.press("Control+z");
  assert.equal(await page.inputValue("#set-sling_length"), committedText);
  await page.locator("#set-sling_length").blur();
  await page.keyboard.press("Control+z");
  await waitForSetting(page, "pin_angle", -25);
  assert.equal((await getScriptState(page)).replaying, false);
  await page.keyboard.press("Control+y");
  await waitForSetting(page, "pin_angle", -10);
  const { config, history } = await daemon.getState(page.room);
  assert.deepEqual([config.traverse, history.redo], [0, false]);
});

test("a lost daemon is shown, and the page recovers when it is back", async (t) => {
  let daemon = await startDaemon();
  addCleanup(t, () => daemon.stop());
  const page = await browser.open(t, { origin: daemon.url });
  await fireAndPause(page, { pin_angle: -30 }, 3);
  await daemon.stop();
  await waitForText(page, "#error-banner", /connection to the server is lost/);

  daemon = await startDaemon("--port", String(daemon.port));
  await waitForSetting(page, "pin_angle", -25);
  await waitForText(page, "#error-banner", /^$/);
  await page.keyboard.press("Space");
  await waitForText(page, "#phase", /In flight/);
});

test("a lost GL context is shown, and the same image is restored", async (t) => {
  const page = await browser.open(t, { reducedMotion: "reduce" });
  const before = await captureScene(page);
  await page.evaluate(() => {
    window.loseContextExtension = document
      .getElementById("scene")
      .getContext("webgl2")
      .getExtension("WEBGL_lose_context");
    window.loseContextExtension.loseContext();
  });
  await waitForText(page, "#error-banner", /graphics were reset/);
  await page.evaluate(() => window.loseContextExtension.restoreContext());
  await waitForText(page, "#error-banner", /^$/);
  assert.equal(findDifferentPixels(before, await captureScene(page)).length, 0);
});

test("with no WebGL2 the page says so, and its figures still work", async (t) => {
  const browserWithoutGl = await launchBrowser("none");
  addCleanup(t, () => browserWithoutGl.close());
  const page = await openRoom(browserWithoutGl, `${browser.daemon.url}/r/plain`);
  await waitForText(page, "#error-banner", /no WebGL2/);
  await fireAndPause(page, {}, 30);
  await waitForText(page, "#verdict", /^Result\. On target/);
});
