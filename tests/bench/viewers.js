// Both viewers at 1280 × 800, through the default shot.
import { statSync } from "node:fs";
import { fireAndPause, launchBrowser, OFFLINE_PAGE, openRoom } from "../e2e/support/browser.js";
import { sleep, startDaemon } from "../e2e/support/daemon.js";
import { NativeViewer, startDisplay } from "../e2e/support/native.js";
import { recordFirstFrameTime } from "./browser.js";
import { printHeading, reportResult } from "./report.js";

// Measures the full browser instead of the tests' headless shell.
process.env.CHROMIUM ??= "chromium";

const STAGES = {
  falling: "launch",
  sling: "launch",
  released: "chase",
  flight: "chase",
  impact: "impact",
};

/** Runs in the page. Counts frames and seconds by phase, until `duration` after impact [s]. */
async function countFrames(duration = 2.5) {
  const counts = {};
  let last = await new Promise(requestAnimationFrame);
  __trebuchet.fire();
  while (!(counts.impact?.seconds > duration)) {
    const now = await new Promise(requestAnimationFrame);
    const count = (counts[__trebuchet.getState().phase] ??= { frames: 0, seconds: 0 });
    count.frames++;
    count.seconds += (now - last) / 1000;
    last = now;
  }
  return Object.entries(counts).map(([phase, count]) => ({ phase, ...count }));
}

function reportRates(name, counts, min, quality) {
  const rates = ["launch", "chase", "impact"].map((stage) => {
    const sumField = (key) =>
      counts
        .filter(({ phase }) => STAGES[phase] === stage)
        .reduce((all, count) => all + count[key], 0);
    return sumField("frames") / sumField("seconds");
  });
  const note = `launch, chase, impact: ${rates.map((rate) => rate.toFixed(0)).join(", ")}; quality ${quality}`;
  reportResult(name, Math.min(...rates), "fps", { min, note });
}

async function timePage(browser, name, url, { min, blueprint = false }) {
  const page = await openRoom(browser, url);
  if (blueprint) await page.keyboard.press("w");
  await sleep(2500); // Lets the adaptive quality converge.
  const counts = await page.evaluate(countFrames);
  reportRates(name, counts, min, await page.getAttribute("#scene", "data-quality"));
  await page.close();
}

/** A traverse and a counterweight that hit each structure, and the hits that break it. */
const COLLAPSES = [
  { name: "gate", values: { traverse: 0, counterweight_mass: 4000 }, hitCount: 3 },
  { name: "wall", values: { traverse: 10, counterweight_mass: 4120 }, hitCount: 4 },
  { name: "tower", values: { traverse: -16.75, counterweight_mass: 4220 }, hitCount: 4 },
];

/** Reports the frame rate over the 4 s after the impact that breaks each structure. */
async function timeCollapses(browser, label, query) {
  const daemon = await startDaemon();
  const rates = [];
  for (const { name, values, hitCount } of COLLAPSES) {
    const page = await openRoom(browser, `${daemon.url}/r/${name}${query}`);
    for (let hit = 1; hit < hitCount; hit++) await fireAndPause(page, values, 30);
    await sleep(1500);
    await page.evaluate(() => __trebuchet.reset());
    const counts = await page.evaluate(countFrames, 4);
    if ((await daemon.getState(name)).damage[name] !== 100)
      throw new Error(`${hitCount} hits did not break the ${name}`);
    const { frames, seconds } = counts.find(({ phase }) => phase === "impact");
    rates.push(frames / seconds);
    await page.close();
  }
  await daemon.stop();
  const note = COLLAPSES.map(({ name }, i) => `${name} ${rates[i].toFixed(0)}`).join(", ");
  reportResult(label, Math.min(...rates), "fps", { min: 30, note });
}

async function timeLoad(browser, url, renderer) {
  const page = await openRoom(browser, url, { prepare: recordFirstFrameTime });
  await sleep(500);
  const { ms, name } = await page.evaluate(() => {
    const gl = document.getElementById("scene").getContext("webgl2");
    return {
      ms: window.firstFrameMs,
      name: gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL),
    };
  });
  await page.close();
  if (!name.toLowerCase().includes(renderer))
    throw new Error(`Expected renderer ${renderer}, but got ${name}`);
  return ms / 1000;
}

export async function benchBrowser() {
  printHeading("Chromium at 1280 × 800 (the slowest of three stages)");
  const daemon = await startDaemon();
  const browser = await launchBrowser("llvmpipe");
  await timeLoad(browser, `${daemon.url}/r/warm`, "llvmpipe");
  const seconds = await timeLoad(browser, `${daemon.url}/r/load`, "llvmpipe");
  reportResult("first picture, empty HTTP cache", seconds, "s", { max: 1 });
  await timePage(browser, "llvmpipe", `${daemon.url}/r/a`, { min: 30 });
  await timePage(browser, "llvmpipe, held at full size", `${daemon.url}/r/b?quality=high`, {
    min: 30,
  });
  await timeCollapses(browser, "llvmpipe, a collapse", "");
  await timeCollapses(browser, "llvmpipe, a collapse at full size", "?quality=high");
  await timePage(browser, "llvmpipe, blueprint", `${daemon.url}/r/c`, {
    min: 55,
    blueprint: true,
  });
  await browser.close();

  const slow = await launchBrowser("swiftshader");
  await timeLoad(slow, `${daemon.url}/r/load`, "swiftshader");
  await timePage(slow, "SwiftShader", `${daemon.url}/r/d`, { min: 30 });
  await slow.close();
  await daemon.stop();
}

/** Runs in the page. Returns the median latency from a config change to the page's redraw [ms]. */
async function timeRedraws() {
  const blocks = document.getElementById("blocks");
  const times = [];
  for (let iteration = 0; iteration < 21; iteration++) {
    const start = performance.now();
    const redrawn = new Promise((done) =>
      new MutationObserver(done).observe(blocks, { childList: true }),
    );
    __trebuchet.setConfig({ counterweight_mass: 4100 + 10 * iteration });
    await redrawn;
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[10];
}

export async function benchOffline() {
  printHeading("The offline page, from the disk, in Chromium at 1280 × 800");
  const daemon = await startDaemon();
  const browser = await launchBrowser("llvmpipe");
  await timeLoad(browser, OFFLINE_PAGE, "llvmpipe");
  reportResult("size", statSync(new URL(OFFLINE_PAGE)).size / 1e6, "MB", { max: 1.5 });
  reportResult("first picture", await timeLoad(browser, OFFLINE_PAGE, "llvmpipe"), "s", {
    max: 1,
  });
  await timePage(browser, "llvmpipe", OFFLINE_PAGE, { min: 30 });

  async function timeDial(url) {
    const page = await openRoom(browser, `${url}?quality=lowest`);
    await page.keyboard.press("b");
    await page.waitForSelector("#blocks svg");
    return page.evaluate(timeRedraws).finally(() => page.close());
  }
  const served = await timeDial(`${daemon.url}/r/dial`);
  reportResult("from a change to the redrawn dial, median", await timeDial(OFFLINE_PAGE), "ms", {
    note: `with a daemon: ${served.toFixed(1)} ms`,
  });
  await browser.close();
  await daemon.stop();
}

async function openNativeViewer(display, args, environment) {
  const start = performance.now();
  const viewer = new NativeViewer(display, args, environment);
  await viewer.waitForLine(/^shot/);
  return { viewer, seconds: (performance.now() - start) / 1000 };
}

async function timeNative(name, { viewer }) {
  await viewer.focus();
  await sleep(2500);
  viewer.press("space");
  await viewer.waitForLine(/impact/);
  await sleep(2500);
  viewer.press("c");
  const last = await viewer.waitForLine(/Wide view/);
  // Each line's frame count belongs to the phase in the previous line.
  const counts = viewer.lines.slice(1).map((line, before) => {
    const [, frames, time] = line.match(/after (\d+) frames in ([\d.]+) s/);
    return {
      phase: viewer.lines[before].split(", ")[1],
      frames: Number(frames),
      seconds: Number(time),
    };
  });
  reportRates(name, counts, 55, last.match(/quality (\w+)/)[1]);
  await viewer.stop();
}

export async function benchNative() {
  printHeading("The native viewer at 1280 × 800 on llvmpipe (the slowest of three stages)");
  const [daemon, display] = [await startDaemon(), await startDisplay()];
  const openViewer = (room, options = [], environment = {}) =>
    openNativeViewer(display, [...options, `${daemon.url}/r/${room}`], environment);
  await (await openViewer("warm")).viewer.stop();
  const cold = await openViewer("cold", [], { MESA_SHADER_CACHE_DISABLE: "true" });
  await cold.viewer.stop();
  const warm = await openViewer("usual");
  reportResult("first picture", warm.seconds, "s", { max: 0.5 });
  reportResult("first picture, with no shader cache", cold.seconds, "s", { max: 0.5 });
  await timeNative("frame rate", warm);
  await timeNative("frame rate, held at low", await openViewer("low", ["--quality", "low"]));
  await Promise.all([daemon.stop(), display.stop()]);
}
