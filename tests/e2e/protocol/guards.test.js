// The Host and Origin checks. Every request goes to loopback; only its headers name other sites.
import assert from "node:assert/strict";
import { hostname } from "node:os";
import { test } from "node:test";
import { assertRejected, ROOM, startTestDaemon, UPGRADE_HEADERS } from "./fixtures.js";

const PUBLIC_URL = "https://siege.example";

const openSocket = (daemon, headers) =>
  daemon.request(`/r/${ROOM}/ws`, { headers: { ...UPGRADE_HEADERS, ...headers } });

async function assertAllowed(daemon, headers) {
  assert.equal((await daemon.request(`/r/${ROOM}/state`, { headers })).status, 200);
  assert.equal((await daemon.post('{"type":"reset"}', headers)).status, 200);
  assert.equal((await openSocket(daemon, headers)).status, 101);
}

async function assertForbidden(daemon, headers, code) {
  assertRejected(await daemon.request(`/r/${ROOM}/state`, { headers }), 403, code);
  assertRejected(await daemon.post('{"type":"fire"}', headers), 403, code);
  assertRejected(await openSocket(daemon, headers), 403, code);
  assert.equal((await daemon.getState(ROOM)).shot, 0);
}

test("Host may be a numeric address, localhost or the machine's name", async (t) => {
  const daemon = await startTestDaemon(t);
  for (const name of ["127.0.0.1", "192.0.2.7", "[::1]", "localhost", hostname()]) {
    const Host = `${name}:${daemon.port}`;
    await assertAllowed(daemon, { Host });
    await assertAllowed(daemon, { Host, Origin: `http://${Host}` });
  }
});

test("any other Host is rejected, even with an Origin to match", async (t) => {
  const daemon = await startTestDaemon(t);
  const hosts = {
    "another site": "other.example",
    "a name that starts with localhost": "localhost.other.example",
    "a name that starts with an address": "127.0.0.1.other.example",
    "a very long name": `${"a".repeat(2000)}.example`,
  };
  for (const [description, name] of Object.entries(hosts)) {
    const Host = `${name}:${daemon.port}`;
    await t.test(description, async () => {
      await assertForbidden(daemon, { Host }, "foreign_host");
      await assertForbidden(daemon, { Host, Origin: `http://${Host}` }, "foreign_host");
    });
  }
});

test("an Origin that does not match Host is rejected", async (t) => {
  const daemon = await startTestDaemon(t);
  const origins = {
    "another site": "http://other.example",
    "another port": `http://127.0.0.1:${daemon.port - 1}`,
    "no port": "http://127.0.0.1",
    "another name for this machine": `http://localhost:${daemon.port}`,
    "a name that starts with Host": `${daemon.url}.other.example`,
    "a sandboxed page": "null",
    "a very long name": `http://${"a".repeat(2000)}.example`,
  };
  for (const [description, Origin] of Object.entries(origins)) {
    await t.test(description, () => assertForbidden(daemon, { Origin }, "foreign_origin"));
  }
});

test("--public-url allows its name as Host, and itself as Origin", async (t) => {
  const daemon = await startTestDaemon(t, "--public-url", PUBLIC_URL);
  await assertAllowed(daemon, { Host: "siege.example" });
  await assertAllowed(daemon, { Host: "siege.example", Origin: PUBLIC_URL });
  await assertAllowed(daemon, { Origin: PUBLIC_URL });
  await assertAllowed(daemon, { Origin: daemon.url });
});

test("--public-url allows nothing that only resembles it", async (t) => {
  const daemon = await startTestDaemon(t, "--public-url", PUBLIC_URL);
  for (const Host of ["siege.example.other.example", "www.siege.example", "siege"]) {
    await assertForbidden(daemon, { Host }, "foreign_host");
  }
  const origins = [`${PUBLIC_URL}.other.example`, `${PUBLIC_URL}:8443`, "http://siege.example"];
  for (const Origin of origins) await assertForbidden(daemon, { Origin }, "foreign_origin");
});
