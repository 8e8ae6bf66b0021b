// A browser's first and second visits, through a proxy that stands for a slow network. The proxy
// counts every byte of TCP payload in both directions: requests, headers, bodies and the socket.
import { launchBrowser, waitFor } from "../e2e/support/browser.js";
import { sleep, startDaemon } from "../e2e/support/daemon.js";
import { createClassOverHttp } from "../e2e/support/http-class.js";
import { startSlowProxy } from "../e2e/support/proxy.js";
import { printHeading, reportResult } from "./report.js";

const NETWORK = { roundTripMs: 100, connectMs: 100, bytesPerSecond: 10e6 / 8 };

export function recordFirstFrameTime(page) {
  return page.addInitScript(() => {
    const pollFirstFrame = () => {
      if (!window.__trebuchet) return requestAnimationFrame(pollFirstFrame);
      document
        .getElementById("scene")
        .getContext("webgl2")
        .readPixels(0, 0, 1, 1, 0x1908, 0x1401, new Uint8Array(4));
      window.firstFrameMs = performance.now(); // readPixels() blocks until rendering ends.
    };
    pollFirstFrame();
  });
}

/** Reports the bytes that a new tab transfers until a second after its first picture. */
async function reportVisit(context, proxy, name, path, maxKilobytes) {
  const page = await context.newPage();
  await recordFirstFrameTime(page);
  const initialByteCount = proxy.getByteCount();
  await page.goto(`${proxy.url}${path}`);
  const seconds = (await waitFor(page, () => window.firstFrameMs)) / 1000;
  await sleep(1000);
  reportResult(name, (proxy.getByteCount() - initialByteCount) / 1000, "kB", {
    max: maxKilobytes,
    note: `first picture after ${seconds.toFixed(2)} s`,
  });
  await page.close();
}

/** Reports the load of /join in `context`, and then joins the class `code` from it. */
async function joinClass(context, proxy, code) {
  const page = await context.newPage();
  const initialByteCount = proxy.getByteCount();
  await page.goto(`${proxy.url}/join`);
  await page.waitForSelector("#language option", { state: "attached" });
  reportResult(
    "the join page, first visit",
    (proxy.getByteCount() - initialByteCount) / 1000,
    "kB",
  );
  await page.fill("#code", code);
  await page.keyboard.press("Enter");
  await page.fill("#blocks input", "Ada");
  await page.keyboard.press("Enter");
  await page.waitForSelector("body[data-role=pupil]");
  await page.close();
}

export async function benchVisits() {
  printHeading("Visits over plain HTTP, at 10 Mbit/s with a round trip of 100 ms");
  const daemon = await startDaemon();
  const proxy = await startSlowProxy(daemon.port, NETWORK);
  const browser = await launchBrowser("llvmpipe");
  const openContext = (locale) =>
    browser.newContext({ viewport: { width: 1280, height: 800 }, locale });

  // This also fills Mesa's shader cache, and the daemon's cache of compressed files.
  const pupilContext = await openContext("de");
  const { code } = await createClassOverHttp(daemon.url);
  await joinClass(pupilContext, proxy, code);
  await reportVisit(pupilContext, proxy, "a pupil's second visit, in German", `/r/${code}`, 30);

  const context = await openContext("en-US");
  await reportVisit(context, proxy, "first visit", "/", 1000);
  await reportVisit(context, proxy, "second visit", "/", 30);
  await browser.close();
  proxy.stop();
  await daemon.stop();
}
