// The phone layout, with touch input.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  useBrowser,
  waitForFrames,
  waitForPhase,
  waitForSetting,
  waitForText,
} from "../support/browser.js";
import { waitUntil } from "../support/daemon.js";
import { getPhoneOptions, getPoint, swipe } from "../support/touch.js";

const browser = useBrowser("none"); // Every touch and resize waits for a frame, which WebGL slows.

/** Counts the elements matching `selector` whose top and bottom both pass a hit test. */
function countReachable(page, selector) {
  const countInPage = (elements) =>
    elements.filter((element) => {
      const { x, width, top, bottom } = element.getBoundingClientRect();
      const isHit = (y) => element.contains(document.elementFromPoint(x + width / 2, y));
      return isHit(top + 3) && isHit(bottom - 3);
    }).length;
  return page.$$eval(selector, countInPage);
}

test("a player tunes, fires and reads the result on a 320 × 568 phone", async (t) => {
  const page = await browser.open(t, getPhoneOptions(320, 568));
  const getState = () => browser.daemon.getState(page.room);
  const initialConfig = (await getState()).config;
  const scrollToTop = () =>
    page
      .locator("#slide-counterweight_mass")
      .evaluate((slider) => slider.scrollIntoView({ block: "end" }));

  await t.test("the drawer starts closed, and shows at least three sliders", async () => {
    assert.equal(await page.isVisible("#slide-pin_angle"), false);
    await page.tap("#drawer-toggle");
    assert.equal(await page.getAttribute("#drawer-toggle", "aria-expanded"), "true");
    assert.ok((await countReachable(page, "#tuning [type=range]")) >= 3);
    assert.equal(await countReachable(page, "#fire, #camera, #verdict, #undo, #redo"), 5);
  });

  await t.test("a scroll that starts on a slider does not set it", async () => {
    const slider = page.locator("#slide-projectile_mass");
    // Starts on the track at both sides of the thumb, and on the thumb; vertical and diagonal.
    for (const [fraction, drift] of [
      [0.05, 0],
      [0.33, 25],
      [0.6, -40],
      [0.95, 6],
    ]) {
      await scrollToTop();
      const start = await getPoint(page, "#slide-projectile_mass", fraction);
      await swipe(page, start, { x: start.x + drift, y: start.y - 90 });
      await waitUntil(async () => (await slider.boundingBox()).y < start.y - 50);
      assert.equal(await slider.inputValue(), "90");
    }
    await scrollToTop();
    await page.tap("#set-hinged"); // A barrier, since commands are executed in order.
    await waitForSetting(page, "hinged", false);
    assert.deepEqual((await getState()).config, { ...initialConfig, hinged: false });
  });

  await t.test("Undo, Redo and the step buttons work by touch", async () => {
    await page.tap("#undo");
    await waitForSetting(page, "hinged", true);
    await page.getByRole("button", { name: "Increase Release pin" }).tap();
    await waitForSetting(page, "pin_angle", -24.75);
    await page.tap("#undo");
    await waitForSetting(page, "pin_angle", -25);
    await page.tap("#redo");
    await waitForSetting(page, "pin_angle", -24.75);
  });

  await t.test(
    "Fire shows a refused value even from another sheet, and Revert clears it",
    async () => {
      await page.tap("#set-short_arm");
      await page.keyboard.type("6");
      await page.tap("#more-toggle");
      await page.tap("#fire");
      await waitUntil(async () => (await countReachable(page, "#refusal-short_arm")) === 1);
      await page.getByRole("button", { name: "Revert" }).tap();
      assert.equal(await page.inputValue("#set-short_arm"), "2.5");
    },
  );

  await t.test(
    "typing 3000, dragging that slider to 6500 and tapping Fire fires 6500",
    async () => {
      await scrollToTop();
      await page.tap("#set-counterweight_mass");
      await page.keyboard.type("3000");
      // 6500 is the middle of 1000 to 12,000.
      const slider = "#slide-counterweight_mass";
      await swipe(page, await getPoint(page, slider, 0.9), await getPoint(page, slider, 0.5));
      assert.equal(await page.inputValue("#set-counterweight_mass"), "6500");
      await page.tap("#fire");
      await waitForPhase(page, "falling");
      const { shot, config } = await getState();
      assert.deepEqual([shot, config.counterweight_mass], [1, 6500]);
    },
  );

  await t.test(
    "the drawer retracts for the shot and for a replay, and returns after each",
    async () => {
      await page.waitForSelector("#drawer", { state: "hidden" });
      await page.evaluate(() => __trebuchet.step(30));
      await page.waitForSelector("#drawer");
      await page.tap("#replay");
      await page.waitForSelector("#drawer", { state: "hidden" });
      assert.equal(await countReachable(page, "#replay-bar > *, #fire"), 5);
      await page.tap("#replay-close");
      await page.waitForSelector("#drawer");
    },
  );

  await t.test(
    "the bar has the target and the range, and a swipe reaches every figure",
    async () => {
      const { result } = await getState();
      assert.match(await page.innerText("#result-bar"), /Main gate 216 m away/);
      assert.equal(
        await page.innerText("#bar-actual"),
        `${result.range.toFixed(1)} m ${result.hit}`,
      );
      await page.tap("#result-toggle");
      const start = await getPoint(page, "#figures tr:nth-child(4)");
      assert.equal(await countReachable(page, "#targets button"), 4);
      const { height } = await page.locator("#targets").boundingBox();
      await swipe(page, start, { x: start.x, y: start.y - height - 20 });
      const rowCount = await page.locator("#figures tr").count();
      await waitUntil(async () => (await countReachable(page, "#figures tr")) === rowCount);
    },
  );

  await t.test(
    "a lesson and the drawer are mutually exclusive, and the reveal opens its sheet",
    async () => {
      await page.tap("#lessons");
      await page.getByRole("button", { name: "1. Only the pin" }).tap();
      await waitForText(page, "#bar-target", /Target, 180 m/);
      await page.tap("#drawer-toggle");
      assert.deepEqual(
        [await page.isVisible("#side"), await page.isVisible("#drawer")],
        [false, true],
      );
      await page.tap("#lessons");
      assert.match(await page.innerText("#side"), /Only the pin/);
      await page.tap("#drawer-toggle");
      await browser.daemon.runCommand(page.room, { type: "reveal" });
      await page.waitForSelector("#blocks svg");
    },
  );
});

/** Runs in the page. Opens each sheet, and returns the layout faults. */
function listLayoutFaults() {
  const panelIds = [
    "setup",
    "mechanism",
    "result",
    "side",
    "more",
    "dock",
    "result-bar",
    "sheet-tabs",
  ];
  const intersects = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  const contains = (outer, inner) =>
    inner.left > outer.left - 0.5 &&
    inner.right < outer.right + 0.5 &&
    inner.top > outer.top - 0.5 &&
    inner.bottom < outer.bottom + 0.5;
  const viewport = new DOMRect(0, 0, innerWidth, innerHeight);
  const faults = [];
  for (const tabId of ["drawer-toggle", "result-toggle", "more-toggle", "lessons", null]) {
    const tab = document.querySelector(`#sheet-tabs #${tabId}`);
    if (tab?.checkVisibility() && tab.ariaExpanded !== "true") tab.click();
    if (!tabId) document.querySelector("#sheet-tabs [aria-expanded=true]")?.click();
    const reportFault = (fault) =>
      faults.push(`${innerWidth} × ${innerHeight}, ${tabId}: ${fault}`);
    const panels = [...document.querySelectorAll("[id]")]
      .filter(({ id }) => panelIds.includes(id))
      .filter((panel) => panel.checkVisibility() && !panel.parentElement.closest(".panel"))
      .map((panel) => ({ panel, id: panel.id, box: panel.getBoundingClientRect() }));
    for (const [index, { panel, id, box }] of panels.entries()) {
      if (!contains(viewport, box)) reportFault(`${id} leaves the window`);
      if (panel.scrollWidth > panel.clientWidth + 1) reportFault(`${id} is too narrow`);
      for (const other of panels.slice(index + 1)) {
        if (intersects(box, other.box)) reportFault(`${id} overlaps ${other.id}`);
      }
    }
    const dockBox = document.getElementById("dock").getBoundingClientRect();
    for (const button of document.querySelectorAll("#actions button")) {
      if (!contains(dockBox, button.getBoundingClientRect()))
        reportFault(`${button.id} is cut off`);
    }
    const panelArea = panels.reduce((sum, { box }) => sum + box.width * box.height, 0);
    if (panelArea > 0.8 * innerWidth * innerHeight)
      reportFault("under a fifth is left for the scene");
  }
  return faults;
}

test("no panel overlaps another at any size, with any sheet, in a lesson or not", async (t) => {
  const page = await browser.open(t, { ...getPhoneOptions(320, 568), isMobile: false });
  // The sizes on each side of every breakpoint, and those of common windows between them.
  const widths = [320, 559, 560, 667, 759, 760, 960, 1100, 1260];
  const heights = [320, 499, 500, 520, 568];
  // The filter removes sizes below any real device's.
  const sizes = widths
    .flatMap((width) => heights.map((height) => ({ width, height })))
    .filter(({ width, height }) => width >= 560 || height >= 500);
  const faults = [];
  for (const lesson of [null, "pin"]) {
    if (lesson) {
      await browser.daemon.runCommand(page.room, { type: "lesson", lesson });
      await waitForText(page, "#blocks", /Only the pin/);
    }
    for (const size of sizes) {
      await page.setViewportSize(size);
      await waitForFrames(page, 1);
      faults.push(...(await page.evaluate(listLayoutFaults)));
    }
  }
  assert.deepEqual(faults, []);
});
