// The README's first command, up to a shot fired from each viewer.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { Client } from "../e2e/protocol/client.js";
import { launchBrowser, limitFrameRate, openRoom, waitForPhase } from "../e2e/support/browser.js";
import { addCleanup, ROOT, sleep, stopProcess, waitUntil } from "../e2e/support/daemon.js";
import { startDisplay } from "../e2e/support/native.js";

const RUN = join(ROOT, "run");

async function readRoomUrl(output) {
  for await (const line of createInterface({ input: output })) {
    const match = line.match(/^Open (http:\S+) in a browser/);
    if (match) return match[1];
  }
  throw new Error("./run ended without printing a URL");
}

test("./run opens a room in which the native viewer and a browser each fire a shot", async (t) => {
  const display = await startDisplay();
  addCleanup(t, () => display.stop());
  const env = { ...process.env, DISPLAY: display.name };
  const run = spawn(RUN, ["--port", "0"], { env, stdio: ["ignore", "pipe", "inherit"] });
  addCleanup(t, () => stopProcess(run));
  const url = await readRoomUrl(run.stdout);

  const observer = await Client.join(new URL(url).origin, "home");
  await waitUntil(() => observer.state.viewers === 2, "the native viewer to join");
  const runXdotool = (...args) => execFileSync("xdotool", args, { env, encoding: "utf8" }).trim();
  const windowId = runXdotool("search", "--sync", "--onlyvisible", "--name", "^Trebuchet");
  // The viewer ignores Space until it has loaded the room, and a second Space pauses the shot.
  const first = await waitUntil(async () => {
    const { shot, paused } = observer.state;
    if (shot === 0) runXdotool("windowfocus", "--sync", windowId, "key", "space");
    if (paused) await observer.sendCommand({ type: "resume" });
    await sleep(1000);
    return observer.state.phase === "impact" && observer.state;
  }, "the native viewer's shot to land");
  assert.deepEqual([first.shot, first.result.outcome], [1, "ok"]);
  await observer.runCommand({ type: "reset" });

  const browser = await launchBrowser();
  addCleanup(t, () => browser.close());
  const prepare = (page) => limitFrameRate(page, 5);
  const page = await openRoom(browser, `${url}?quality=lowest`, { prepare });
  await waitForPhase(page, "loaded");
  await page.keyboard.press("Space");
  await waitForPhase(page, "impact");
  const second = await observer.waitForState(({ phase }) => phase === "impact");
  assert.deepEqual([second.shot, second.result.outcome], [2, "ok"]);
  assert.deepEqual(page.consoleErrors, []);

  const secondRun = spawnSync(RUN, [], { encoding: "utf8", timeout: 60_000 });
  assert.equal(secondRun.status, 1);
  assert.ok(secondRun.stderr.includes(`Open ${url}`), secondRun.stderr);
});
