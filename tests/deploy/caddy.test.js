// The shipped Caddy configurations, in front of real daemons.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { makeClassHandle } from "../e2e/protocol/classroom.js";
import { fireAndSkipToImpact } from "../e2e/protocol/fixtures.js";
import { addCleanup, waitUntil } from "../e2e/support/daemon.js";
import { NativeViewer, startDisplay } from "../e2e/support/native.js";
import { HTTPS_FILES, SHARDED_FILES } from "./compose.js";
import { startSite } from "./site.js";

const NAME_PREFIXES = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
const METRICS_PATHS = [
  "/metrics",
  "/metrics?a",
  "//metrics",
  "/./metrics",
  "/%6detrics",
  "/app/../metrics",
  "/app/%2e%2e/metrics",
  "/app/..%2fmetrics",
  "/r/a/../../metrics",
];

let site;

async function createClass() {
  const response = await site.request("/classes", { method: "POST", body: "{}" });
  assert.equal(response.status, 200, response.text);
  return makeClassHandle(site, response.json());
}

function defineCommonTests() {
  test("a visitor gets a room, its scene and a shot, with HSTS", async () => {
    const { headers } = await site.request("/");
    assert.match(headers["strict-transport-security"], /^max-age=[1-9]/);
    assert.match((await site.request(headers.location)).text, /<canvas/);
    assert.ok(
      gunzipSync(
        (await site.request("/scene.bin", { headers: { "Accept-Encoding": "gzip" } })).bytes,
      ).length > 0,
    );

    const viewer = await site.join(headers.location.replace("/r/", ""));
    const { result } = await fireAndSkipToImpact(viewer);
    assert.deepEqual((await site.request(`${headers.location}/state`)).json().result, result);
    await viewer.close();
  });

  test("metrics are for the machine itself, however their path is spelled", async () => {
    assert.match(await (await fetch(`${site.daemons.trebuchet.url}/metrics`)).text(), /_rooms/);
    for (const path of METRICS_PATHS) assert.equal((await site.request(path)).status, 404, path);
  });
}

describe("one daemon", () => {
  before(async () => (site = await startSite(HTTPS_FILES, { TREBUCHET_MAX_PER_ADDRESS: "3" })));
  after(() => site.stop());
  defineCommonTests();

  test("each visitor has limits of their own, and cannot claim another address", async (t) => {
    const localAddress = "127.0.0.2";
    for (let count = 0; count < 3; count++) {
      const viewer = await site.join("crowd", { localAddress });
      addCleanup(t, () => viewer.close());
    }
    const headers = { "X-Forwarded-For": "127.0.0.3" };
    assert.equal((await site.request("/healthz", { localAddress, headers })).status, 429);
    assert.equal((await site.request("/healthz", { localAddress: "127.0.0.3" })).status, 200);
  });
});

describe("two daemons", () => {
  before(async () => (site = await startSite(SHARDED_FILES)));
  after(() => site.stop());
  defineCommonTests();

  test("every name has exactly one daemon, and Caddy knows which", async () => {
    const letters = Object.values(site.services).map(
      (service) => service.environment.TREBUCHET_LETTERS,
    );
    for (const start of NAME_PREFIXES) {
      assert.equal(
        letters.filter((prefixes) => prefixes.includes(start.toLowerCase())).length,
        1,
        start,
      );
      assert.equal((await site.request(`/r/${start}x/state`)).status, 200, start);
    }
  });

  test("a pupil follows the teacher's invitation into the class", async () => {
    const room = await createClass();
    const teacher = await room.enter(room.secret);
    const { headers } = await site.request(`/join/${room.code.toLowerCase()}`);
    assert.equal(headers.location, `/r/${room.code}`);
    const pupil = await room.join("a");
    assert.equal((await room.get("state", pupil.token)).status, 200);
    await Promise.all([teacher.close(), pupil.close()]);
  });

  test("the native viewer joins over wss, and sees a shot", async (t) => {
    const display = await startDisplay("640x480");
    addCleanup(t, () => display.stop());
    const viewer = new NativeViewer(display, ["--quality", "lowest", `${site.url}/r/native`], {
      SSL_CERT_FILE: site.caddy.rootCertificate,
    });
    addCleanup(t, () => viewer.stop());
    await viewer.waitForLine(/^shot 0, loaded/);
    await site.request("/r/native/command", { method: "POST", body: '{"type":"fire"}' });
    await viewer.waitForLine(/^shot 1, /);
  });

  test("a stopped daemon's rooms fail, the rest go on, and no secret is logged", async () => {
    const { trebuchet, second } = site.daemons;
    const room = await waitUntil(async () => {
      const created = await createClass();
      return /^[N-Z5-9]/.test(created.code) && created;
    });
    assert.equal((await room.get("state", room.secret)).status, 200);
    await second.stop();

    assert.equal((await room.get("state", room.secret)).status, 502);
    for (let visit = 0; visit < 6; visit++) {
      const { headers } = await site.request("/");
      assert.equal((await site.request(`${headers.location}/state`)).status, 200);
    }
    await waitUntil(() => site.caddy.getLog().includes('"status":502'));
    const logs = site.caddy.getLog() + trebuchet.getLog() + second.getLog();
    assert.ok(!logs.includes(room.secret) && !logs.includes(room.code), logs);
  });
});
