// At each window size, no panel overlaps another panel, the machine or the stone, and longer text fits.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import {
  disableWebGl,
  fireAndPause,
  useBrowser,
  waitFor,
  waitForFrames,
  waitForText,
} from "../support/browser.js";
import { createClassOverHttp } from "../support/http-class.js";
import {
  findMachinePixels,
  projectPoint,
  spyOnGl,
  takeDrawnFrames,
  waitForStaticFrame,
} from "../support/render-probe.js";
import { findTextFaults } from "../support/text-faults.js";

const browser = useBrowser();
const SIZES = [
  [1280, 800],
  [1366, 650],
  [1920, 1080],
  [390, 844],
];
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };

function getPanelBounds(page) {
  const measurePanels = () =>
    ["drawer", "result", "side", "dock", "result-bar", "sheet-tabs"].map((id) =>
      document.getElementById(id).getBoundingClientRect().toJSON(),
    );
  return page.evaluate(measurePanels).then((panels) => panels.filter(({ width }) => width > 0));
}

const hasOverlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function assertUnobstructed({ x, y }, panels, { width, height }, description) {
  const bounds = { left: x - 1, right: x + 1, top: y - 1, bottom: y + 1 };
  assert.ok(
    x > 0 && y > 0 && x < width - 1 && y < height - 1,
    `${description} leaves the window at ${x}, ${y}`,
  );
  assert.ok(
    !panels.some((panel) => hasOverlap(panel, bounds)),
    `${description} is under a panel at ${x}, ${y}`,
  );
}

async function assertPanelsDisjoint(page, viewport) {
  const panels = await getPanelBounds(page);
  panels.forEach((panel, i) => {
    assert.ok(
      panel.left >= 0 &&
        panel.top >= 0 &&
        panel.right <= viewport.width &&
        panel.bottom <= viewport.height,
    );
    assert.ok(!panels.slice(0, i).some((other) => hasOverlap(panel, other)));
  });
  return panels;
}

async function assertStoneIsVisible(page, panels, viewport, description) {
  const frame = await waitForStaticFrame(page);
  const stone = projectPoint(frame, frame.stone, viewport);
  const disc = (await findMachinePixels(page)).filter(
    ({ x, y }) => Math.hypot(x - stone.x, y - stone.y) < 30,
  );
  const getExtent = (axis) => new Set(disc.map((pixel) => pixel[axis])).size * disc[0]?.size;
  assert.ok(
    getExtent("x") >= 6 && getExtent("y") >= 6,
    `${description} is ${getExtent("x")} by ${getExtent("y")} pixels`,
  );
  for (const pixel of disc) assertUnobstructed(pixel, panels, viewport, description);
}

for (const [width, height] of SIZES) {
  test(`at ${width} × ${height} nothing covers a panel, the machine or the stone`, async (t) => {
    const viewport = { width, height };
    const page = await browser.open(t, {
      viewport,
      quality: "low",
      reducedMotion: "reduce",
      prepare: spyOnGl,
    });
    const panels = await assertPanelsDisjoint(page, viewport);
    await page.keyboard.press("c");
    await waitForStaticFrame(page);
    const machine = await findMachinePixels(page);
    assert.ok(
      machine.length * machine[0].size ** 2 > 0.012 * width * height,
      "the machine is large",
    );
    for (const pixel of machine) assertUnobstructed(pixel, panels, viewport, "the machine");

    await fireAndPause(page, {}, 5);
    await page.keyboard.press("c");
    await assertStoneIsVisible(page, panels, viewport, "the chased stone");
    await page.keyboard.press("c");
    await assertStoneIsVisible(page, panels, viewport, "the distant stone");
  });

  test(`at ${width} × ${height} the stone stays unobstructed from release to impact`, async (t) => {
    const viewport = { width, height };
    const page = await browser.open(t, { viewport, prepare: spyOnGl });
    const panels = await getPanelBounds(page);
    // Stronger gravity gives the same arc in less time.
    await page.evaluate(() => __trebuchet.setConfig({ gravity: 30 }));
    await page.click("#fire");
    await waitForText(page, "#verdict", /^Result/);
    const flightFrames = (await takeDrawnFrames(page)).filter(({ time }) => time > 1.06);
    assert.ok(flightFrames.length > 4);
    for (const frame of flightFrames) {
      assertUnobstructed(
        projectPoint(frame, frame.stone, viewport),
        panels,
        viewport,
        `the stone at ${frame.time} s`,
      );
    }
  });
}

async function listAxeViolations(page) {
  await page.evaluate(axe.source);
  const { violations: results } = await page.evaluate(() => window.axe.run());
  return results.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
}

test("axe finds no violations: loaded, landed, in a replay, or on a phone", async (t) => {
  const page = await browser.open(t);
  await page.click("text=Advanced");
  await page.keyboard.press("w");
  assert.deepEqual(await listAxeViolations(page), []);
  await fireAndPause(page, {}, 30);
  await page.waitForSelector("#replay.offered");
  assert.deepEqual(await listAxeViolations(page), []);
  await page.keyboard.press("r");
  await page.waitForSelector("#replay-bar");
  assert.deepEqual(await listAxeViolations(page), []);
  await page.setViewportSize(PHONE.viewport);
  for (const tab of ["#drawer-toggle", "#result-toggle", "#more-toggle"]) {
    await page.click(tab);
    assert.deepEqual(await listAxeViolations(page), [], tab);
  }
});

test("Tab reaches every control and button, each with a visible focus", async (t) => {
  const page = await browser.open(t);
  await page.click("text=Advanced");
  const count = await page
    .locator("button:visible, input:visible, select:visible, summary:visible")
    .count();
  const focusedNames = new Set();
  for (let press = 0; press <= count; press++) {
    await page.keyboard.press("Tab");
    const [name, outline] = await page.evaluate(() => {
      const focused = document.activeElement;
      return [
        focused.id || focused.textContent,
        focused === document.body || getComputedStyle(focused).outlineStyle === "solid",
      ];
    });
    assert.ok(outline, name);
    focusedNames.add(name);
  }
  assert.ok(count > 70);
  assert.equal(focusedNames.size, count + 1); // One tab stop is the browser's own UI.
});

for (const [width, height] of [
  [1366, 650],
  [1024, 768],
  [390, 844],
]) {
  test(`at ${width} × ${height} the workshop covers neither a panel nor the machine`, async (t) => {
    const viewport = { width, height };
    const page = await browser.open(t, { viewport, reducedMotion: "reduce", prepare: spyOnGl });
    await page.keyboard.press("c");
    await page.click("#workshop");
    await page.waitForSelector("#blocks svg");
    const blocks = await page.$$eval("#blocks > *", (all) =>
      all.map((block) => block.getBoundingClientRect().toJSON()),
    );
    assert.ok(blocks.every((block, i) => i === 0 || !hasOverlap(block, blocks[i - 1])));
    const panels = await assertPanelsDisjoint(page, viewport);
    await waitForStaticFrame(page);
    for (const pixel of await findMachinePixels(page))
      assertUnobstructed(pixel, panels, viewport, "the machine");
  });
}

test("with the panels hidden by touch, a break is fired and announced, and H restores them", async (t) => {
  const page = await browser.open(t, PHONE);
  await page.tap("#more-toggle");
  await page.tap("#hide-panels");
  assert.deepEqual(await getPanelBounds(page), []);

  await page.evaluate(() => __trebuchet.setConfig({ counterweight_mass: 3200, traverse: -9 }));
  await page.tap("#compact-fire");
  await waitForText(page, "#compact-fire", /Pause/);
  await page.evaluate(() => __trebuchet.step(30));
  await waitForText(page, "#event-notice", /^A shield is down/);
  assert.ok((await page.locator("#event-notice").boundingBox()).height < 70);
  await page.tap("#show-panels");
  assert.ok(await page.isVisible("#fire"));

  await page.keyboard.press("h");
  assert.deepEqual(await getPanelBounds(page), []);
  await page.keyboard.press("h");
  assert.ok(await page.isVisible("#fire"));
  assert.deepEqual(page.consoleErrors, []);
});

const SMALL_PHONE = { width: 360, height: 640 };
const LAPTOP = { width: 1024, height: 640 };
const PROJECTOR = { width: 1280, height: 720 };
const ROOM_PAGES =
  `dial aim measure energy loads explore new_machine build_sheet calibrate range_card design
  compare shots lessons campaign`.split(/\s+/);

/** Runs in the page. Exposes the viewer's socket, and the name of the last page that it received. */
function exposeSocket() {
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url.replace("gzip=1", "gzip=0"));
      window.socket = this;
      this.addEventListener("message", ({ data }) => {
        const message = typeof data === "string" ? JSON.parse(data) : {};
        if (message.type === "page") window.pageName = message.page;
      });
    }
  };
}

/** Opens a page in the pseudo-language, whose text is 40% longer than English. */
async function openPseudoPage(t, options) {
  const prepare = (page) => Promise.all([disableWebGl(page), page.addInitScript(exposeSocket)]);
  const page = await browser.open(t, { locale: "en-XA", prepare, ...options });
  assert.equal(await page.getAttribute("html", "lang"), "en-XA");
  return page;
}

/** Sends `command`, and waits for a new version of the side panel's page `name`. */
async function showSidePage(page, name, command = { type: "view", page: name }) {
  await page.evaluate((text) => {
    window.pageName = null;
    window.socket.send(text);
  }, JSON.stringify(command));
  await waitFor(page, (expected) => window.pageName === expected, name);
}

/** Adds the faults of the text on `page`, at each of `viewports`, to `faults`. */
async function collectTextFaults(faults, page, screen, viewports, userTexts = []) {
  for (const viewport of viewports) {
    await page.setViewportSize(viewport);
    await waitForFrames(page, 1);
    for (const fault of await findTextFaults(page, userTexts))
      if (!faults.has(fault)) faults.set(fault, `${screen} at ${viewport.width} px: ${fault}`);
  }
}

test("in the pseudo-language, no text of a room overflows, overlaps or is English", async (t) => {
  const faults = new Map();
  const page = await openPseudoPage(t, { viewport: LAPTOP });
  await page.$$eval("#tuning details", (groups) => groups.forEach((group) => (group.open = true)));
  await collectTextFaults(faults, page, "the opening view", [LAPTOP, SMALL_PHONE]);
  await fireAndPause(page, {}, 30);
  await page.keyboard.press("w");
  await page.waitForSelector("#replay.offered");
  for (const sheet of ["drawer", "result", "more"]) {
    await page.click(`#${sheet}-toggle`);
    await collectTextFaults(faults, page, sheet, [SMALL_PHONE]);
  }
  await collectTextFaults(faults, page, "a result", [{ width: 740, height: 360 }, LAPTOP]);
  await page.keyboard.press("r");
  await page.waitForSelector("#replay-bar");
  await collectTextFaults(faults, page, "a replay", [LAPTOP, SMALL_PHONE]);
  await page.keyboard.press("Escape");
  for (const [index, name] of ROOM_PAGES.entries()) {
    await showSidePage(page, name);
    const viewports = index % 2 === 0 ? [SMALL_PHONE, LAPTOP] : [LAPTOP, SMALL_PHONE]; // One resize each.
    await collectTextFaults(faults, page, name, viewports);
  }
  await showSidePage(page, "campaign", { type: "level", level: "daily" });
  await collectTextFaults(faults, page, "a level", [LAPTOP, SMALL_PHONE]);
  await showSidePage(page, "author", { type: "author", from: "setup" });
  await collectTextFaults(faults, page, "the lesson form", [SMALL_PHONE, LAPTOP]);
  assert.deepEqual([...faults.values()], []);
});

test("in the pseudo-language, no text of a class overflows, overlaps or is English", async (t) => {
  const faults = new Map();
  const { url } = browser.daemon;
  const { code, secret, sendCommand } = await createClassOverHttp(url);
  const page = await openPseudoPage(t, { room: code, viewport: SMALL_PHONE });
  const checkScreen = (screen, viewports) =>
    collectTextFaults(faults, page, screen, viewports, [new URL(url).host]);
  const openAs = async (role, path) => {
    await page.goto(`${url}/r/${code}/${path}?quality=lowest#key=${secret}`);
    await page.waitForSelector(`body[data-role=${role}] #blocks > *`);
  };
  await page.fill("#blocks input", "Ada");
  await checkScreen("joining", [SMALL_PHONE]);
  await page.keyboard.press("Enter");
  await page.waitForSelector("body[data-role=pupil]");
  await sendCommand({ type: "lesson", lesson: "pin" });
  await showSidePage(page, "none");
  await showSidePage(page, "class");
  await checkScreen("a pupil's class", [SMALL_PHONE]);
  for (const step of [2, 3, 4]) {
    await showSidePage(page, "none");
    await sendCommand({ type: "lesson_step", step });
    await showSidePage(page, "lessons");
    await checkScreen(`a pupil's step ${step}`, [SMALL_PHONE]);
  }

  await openAs("teacher", "board");
  for (const name of ["class", "lessons", "board"]) {
    await showSidePage(page, "none");
    await showSidePage(page, name);
    await checkScreen(`the teacher's ${name}`, [SMALL_PHONE, LAPTOP]);
  }

  await openAs("projector", "projector");
  await checkScreen("the projector", [PROJECTOR]);
  await sendCommand({ type: "class", projector: "lesson" });
  await sendCommand({ type: "reveal" });
  await page.waitForSelector("body.wide");
  await checkScreen("the projector's reveal", [PROJECTOR]);

  await page.goto(`${url}/join`);
  await page.waitForSelector("html[lang=en-XA]");
  await checkScreen("the join page", [SMALL_PHONE]);
  assert.deepEqual([...faults.values()], []);
});
