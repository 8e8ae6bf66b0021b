// The native viewer with a proxy, a non-Latin keyboard layout, or a daemon that cannot start.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { before, test } from "node:test";
import { atEnd, freePort, newFolder, startDaemon } from "../support/daemon.js";
import { afterAllTests } from "../support/hooks.js";
import { NativeViewer, startDisplay } from "../support/native.js";

const REMOTE_HOST = "daemon.invalid"; // Only the mock proxy can reach it.
let display;
let daemon;
before(async () => {
  display = await startDisplay("640x480");
  daemon = await startDaemon("--public-url", `http://${REMOTE_HOST}`);
});
afterAllTests(() => Promise.all([display.stop(), daemon.stop()]));

function startViewer(t, args, environment) {
  const viewer = new NativeViewer(display, ["--quality", "lowest", ...args], environment);
  atEnd(t, () => viewer.stop());
  return viewer;
}

/** A proxy that records each CONNECT target, and tunnels it to the test's daemon. */
async function startMockProxy(t) {
  const targets = [];
  const server = createServer().on("connect", (request, client) => {
    targets.push(request.url);
    const upstream = connect(daemon.port, "127.0.0.1");
    client.write("HTTP/1.1 200 Connection established\r\n\r\n");
    client.pipe(upstream).pipe(client);
    for (const socket of [client, upstream]) socket.on("error", () => {});
    client.on("close", () => upstream.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { targets, environment: { http_proxy: url, no_proxy: "", NO_PROXY: "" } };
}

test("with http_proxy set, loopback is direct and another host is proxied", async (t) => {
  const { targets, environment } = await startMockProxy(t);
  await startViewer(t, [`${daemon.url}/r/a`], environment).shows(/^shot 0, loaded/);
  assert.deepEqual(targets, []);
  await startViewer(t, [`http://${REMOTE_HOST}/r/a`], environment).shows(/^shot 0, loaded/);
  assert.deepEqual(new Set(targets), new Set([`${REMOTE_HOST}:80`]));
});

test("a proxy that is down is named", async (t) => {
  const proxy = `127.0.0.1:${await freePort()}`;
  const environment = { http_proxy: `http://user:secret@${proxy}`, no_proxy: "", NO_PROXY: "" };
  const line = await startViewer(t, [`http://${REMOTE_HOST}/r/a`], environment).shows(/^trouble/);
  assert.ok(line.includes(`through the proxy ${proxy}.`), line);
});

test("letter shortcuts work on a Russian layout", async (t) => {
  const setLayout = (name) => execFileSync("setxkbmap", ["-display", display.name, name]);
  const W_KEYCODE = 25;
  const viewer = startViewer(t, [`${daemon.url}/r/a`]);
  await viewer.shows(/^shot 0, loaded/);
  await viewer.focus();
  setLayout("ru");
  atEnd(t, () => setLayout("us"));
  viewer.press(W_KEYCODE);
  await viewer.shows(/blueprint/);
});

test("when its own daemon cannot start, it shows the cause until a daemon answers", async (t) => {
  const port = String(await freePort());
  const notADirectory = join(newFolder(), "file");
  writeFileSync(notADirectory, "");
  const viewer = startViewer(t, [], { TREBUCHET_PORT: port, TREBUCHET_DATA: notADirectory });
  const line = await viewer.shows(/^trouble/);
  assert.match(line, /The daemon could not start\./);
  assert.ok(line.includes(notADirectory), line);

  const replacement = await startDaemon("--port", port);
  atEnd(t, () => replacement.stop());
  await viewer.shows(/^shot 0, loaded/);
});
