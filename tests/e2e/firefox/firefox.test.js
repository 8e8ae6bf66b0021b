// The served viewer and the offline page in Firefox, for ./run firefox-check. It leaves screenshots
// in build/firefox.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { readCsv } from "../protocol/classroom.js";
import { getCliResult } from "../protocol/fixtures.js";
import {
  enterValue,
  fireAndPause,
  getTelemetry,
  limitFrameRate,
  OFFLINE_PAGE,
  openRoom,
  waitFor,
  waitForSetting,
  waitForText,
} from "../support/browser.js";
import { addCleanup, ROOT, runCli, startDaemon, waitUntil } from "../support/daemon.js";
import { launchFirefox } from "../support/firefox.js";
import { afterAllTests } from "../support/hooks.js";
import { startSlowProxy } from "../support/proxy.js";
import { captureScene, countPixels } from "../support/render-probe.js";

let daemon, firefox;
before(async () => {
  daemon = await startDaemon();
  firefox = await launchFirefox();
});
afterAllTests(async () => {
  await firefox?.stop();
  await daemon?.stop();
});

/** Opens `url` with empty storage and cache. Test `t` fails if the page logs an error or warning. */
async function openPage(t, url, options = {}) {
  const prepare = (page) => limitFrameRate(page, 8);
  const page = await openRoom(firefox.browser, url, { prepare, ...options });
  addCleanup(t, async () => {
    await page.context().close();
    assert.deepEqual(page.consoleErrors, []);
  });
  return page;
}

const pressButton = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const saveScreenshot = (page, name) =>
  page.screenshot({ path: `${ROOT}build/firefox/${name}.png` });

async function reloadPage(page) {
  await page.reload();
  await waitFor(page, () => window.__trebuchet?.ready);
}

/** Presses the button `label`, and returns the text of the file that Firefox saves for it. */
async function downloadFile(page, label, expectedName) {
  const path = join(firefox.downloadDirectory, expectedName);
  rmSync(path, { force: true });
  await pressButton(page, label);
  const isPartial = (name) => name.endsWith(".part");
  const readCompleteFile = () =>
    existsSync(path) &&
    !readdirSync(firefox.downloadDirectory).some(isPartial) &&
    readFileSync(path, "utf8");
  return waitUntil(readCompleteFile, expectedName);
}

async function assertSceneIsDrawn(page) {
  const image = await captureScene(page);
  const getShare = (matches) => countPixels(image, matches) / (image.width * image.height);
  assert.ok(getShare((r, g, b) => r < 90 && g < 120 && b > 140 && b < 200) > 0.002, "blue roofs");
  assert.ok(getShare((r, g, b) => g > r && g > b + 20) > 0.02, "grass");
}

async function fireToImpact(page, values) {
  await page.click("#fire");
  await waitForText(page, "#verdict", /^Result/);
  assert.equal((await getTelemetry(page)).hash, getCliResult(values).hash);
}

test("served: it draws the scene, and plays a shot to impact", async (t) => {
  const page = await openPage(t, `${daemon.url}/r/shot?quality=high`);
  await assertSceneIsDrawn(page);
  await saveScreenshot(page, "opening");
  await fireToImpact(page, {});
  await saveScreenshot(page, "impact");
});

test("served: the workshop's dial follows a typed value, and saves the command's CSV", async (t) => {
  const page = await openPage(t, `${daemon.url}/r/workshop?quality=lowest`);
  await page.keyboard.press("b");
  await waitForText(page, "#blocks", /The longest throw on this dial is 223\.3.m/);
  await saveScreenshot(page, "dial");
  const countUnitLines = () => {
    const paragraph = [...document.querySelectorAll("#blocks p")].find((candidate) =>
      candidate.textContent.includes("m/s"),
    );
    paragraph.style.cssText = "width: 0; overflow-wrap: normal"; // Takes every possible line break.
    getSelection().collapse(paragraph);
    window.find("m/s");
    const lineCount = new Set(
      [...getSelection().getRangeAt(0).getClientRects()].map(({ top }) => top),
    ).size;
    paragraph.style.cssText = "";
    return [String(getSelection()), lineCount];
  };
  assert.deepEqual(await page.evaluate(countUnitLines), ["m/s", 1]);
  await enterValue(page, "sling_length", "7.5");
  await waitForText(page, "#blocks", /The longest throw on this dial is (?!223\.3)/);
  assert.equal(
    (await downloadFile(page, "Save the dial as CSV", "trebuchet-survey.csv")).trim(),
    runCli(["survey", "--set", "sling_length=7.5", "--csv", "--units", "metric"]).stdout.trim(),
  );
});

test("served: a reload takes the viewer's files from the cache", async (t) => {
  const proxy = await startSlowProxy(daemon.port, { roundTripMs: 0 });
  addCleanup(t, () => proxy.stop());
  const page = await openPage(t, `${proxy.url}/r/cache?quality=lowest`);
  const firstByteCount = proxy.getByteCount();
  await reloadPage(page);
  const secondByteCount = proxy.getByteCount() - firstByteCount;
  assert.ok(
    firstByteCount > 500e3 && secondByteCount < 30e3,
    `${firstByteCount}, ${secondByteCount}`,
  );
});

test("served: a pupil on a small screen joins a class by its code, and is kept on a reload", async (t) => {
  const teacher = await openPage(t, `${daemon.url}/r/teacher?quality=lowest`);
  await teacher.click("#start-class");
  await teacher.waitForSelector("body[data-role=teacher]");
  const code = new URL(teacher.url()).pathname.split("/")[2];

  const viewport = { width: 390, height: 760 };
  const pupil = await openPage(t, `${daemon.url}/r/pupil?quality=lowest`, { viewport });
  await pupil.goto(`${daemon.url}/join`);
  await pupil.fill("#code", code.toLowerCase());
  await saveScreenshot(pupil, "join");
  await pressButton(pupil, "Next");
  await pupil.fill("#blocks input", "Ada");
  await pupil.keyboard.press("Enter");
  await pupil.waitForSelector("body[data-role=pupil]");
  await reloadPage(pupil);
  await pupil.waitForSelector("body[data-role=pupil]");
  await assertSceneIsDrawn(pupil);
  await saveScreenshot(pupil, "pupil");
  await waitForText(teacher, "#blocks", /Ada/);
  await saveScreenshot(teacher, "teacher");
});

test("offline: it draws and fires, and its machine and log outlive a reload", async (t) => {
  const page = await openPage(t, `${OFFLINE_PAGE}?quality=low`);
  await assertSceneIsDrawn(page);
  await enterValue(page, "pin_angle", "-30");
  await waitForSetting(page, "pin_angle", -30);
  await fireToImpact(page, { pin_angle: -30 });

  await reloadPage(page);
  await waitForSetting(page, "pin_angle", -30);
  await fireAndPause(page, { pin_angle: -20 }, 30);
  await page.keyboard.press("b");
  await pressButton(page, "Shots");
  const log = await downloadFile(page, "Save the whole log as CSV", "trebuchet-shots.csv");
  assert.deepEqual(
    readCsv(log).map(({ hash }) => hash),
    [-30, -20].map((pin_angle) => getCliResult({ pin_angle }).hash),
  );
  await saveScreenshot(page, "offline");
});

test("offline: a design's link goes to the clipboard, and pasting it opens the design", async (t) => {
  const page = await openPage(t, `${OFFLINE_PAGE}?quality=lowest`);
  await page.evaluate(() => __trebuchet.setConfig({ sling_length: 7.25 }));
  await page.keyboard.press("b");
  await pressButton(page, "Design");
  await pressButton(page, "Copy a link to it");
  await waitForText(page, "#toast", /^Link copied/);
  await page.evaluate(() => __trebuchet.setConfig({ sling_length: 7.5 }));
  await page.keyboard.press("Control+v");
  await waitForSetting(page, "sling_length", 7.25);
});

test("neither the pages nor Firefox asked for another host", () => {
  assert.deepEqual(firefox.externalRequests, []);
});
