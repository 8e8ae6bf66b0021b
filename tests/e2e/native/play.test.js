// scripts/play, which ./run executes after the build.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { addCleanup, ROOT, waitUntil } from "../support/daemon.js";
import { startDisplay } from "../support/native.js";

test("it prints the room's URL and opens the viewer there, and Ctrl-C stops both", async (t) => {
  const display = await startDisplay();
  addCleanup(t, () => display.stop());
  const play = spawn(join(ROOT, "scripts/play"), ["--port", "0"], {
    env: { ...process.env, DISPLAY: display.name },
  });
  addCleanup(t, () => play.kill());
  let output = "";
  play.stdout.on("data", (text) => (output += text));

  const [url] = await waitUntil(() => output.match(/http:\/\/127\.0\.0\.1:\d+\/r\/home/));
  await waitUntil(async () => (await (await fetch(`${url}/state`)).json()).viewers === 1);
  play.kill("SIGINT");
  // "close" fires only after both the daemon and the viewer have exited.
  assert.deepEqual(await once(play, "close"), [0, null]);
  await assert.rejects(fetch(`${url}/state`));
});
