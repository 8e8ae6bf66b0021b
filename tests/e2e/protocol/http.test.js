// The HTTP routes, and their handling of invalid requests.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { text as readText } from "node:stream/consumers";
import { test } from "node:test";
import {
  assertRejected,
  MAX_COMMAND_BYTES,
  ROOM,
  startTestDaemon,
  UPGRADE_HEADERS,
} from "./fixtures.js";

const FIRE = '{"type":"fire"}';
const GET_ROUTES = [
  "/",
  "/r/home",
  "/r/home/state",
  "/app/index.html",
  "/manifest.json",
  "/scene.bin",
  "/healthz",
  "/metrics",
];

function formatRequest(methodAndPath, headers = [], body = "") {
  return [`${methodAndPath} HTTP/1.1`, "Host: 127.0.0.1", ...headers, "", body].join("\r\n");
}

const RAW_FIRE = formatRequest("POST /r/home/command", [`Content-Length: ${FIRE.length}`], FIRE);

test("the root redirects to a new room each time", async (t) => {
  const daemon = await startTestDaemon(t);
  const first = await daemon.request("/");
  const second = await daemon.request("/");
  assert.equal(first.status, 302);
  // 100 bits need at least 17 characters of a 64-character alphabet.
  assert.match(first.headers.location, /^\/r\/[\w-]{17,64}$/);
  assert.notEqual(first.headers.location, second.headers.location);
  assert.match((await daemon.request(first.headers.location)).text, /^<!doctype html>/);
});

test("every redirect keeps the query", async (t) => {
  const daemon = await startTestDaemon(t);
  const getLocation = async (path) => (await daemon.request(path)).headers.location;
  assert.match(await getLocation("/?quality=low"), /^\/r\/\w+\?quality=low$/);
  for (const [path, expected] of [
    ["/join/kq7m3x?quality=low", "/r/KQ7-M3X?quality=low"],
    ["/join?a=1&code=kq7m3x&quality=low", "/r/KQ7-M3X?a=1&quality=low"],
    ["/join?code=kq7m3x", "/r/KQ7-M3X"],
    ["/join/?quality=low", "/join?quality=low"],
    ["/r/kq7-m3x/board?quality=low", "/r/KQ7-M3X/board?quality=low"],
  ]) {
    assert.equal(await getLocation(path), expected);
  }
  assert.match(await getLocation("/join/oops?quality=low"), /^\/join\?quality=low#mistyped/);

  const query = new URLSearchParams({ text: "a&b=c #%+é", long: "x".repeat(3000) });
  const { searchParams } = new URL(await getLocation(`/?${query}`), daemon.url);
  assert.deepEqual([...searchParams], [...query]);
  assert.equal((await daemon.request("/?a=%0D%0AInjected:%20yes")).headers.injected, undefined);
});

test("a status line has the reason phrase of RFC 9110", async (t) => {
  const daemon = await startTestDaemon(t);
  for (const [request, expected] of [
    [formatRequest("GET /"), "302 Found"],
    [formatRequest("POST /r/home/command", ["Content-Length: 1"], "{"), "400 Bad Request"],
    [formatRequest("GET /healthz", ["Origin: null"]), "403 Forbidden"],
    [formatRequest("GET /nowhere"), "404 Not Found"],
    [formatRequest("GET /classes"), "405 Method Not Allowed"],
    [formatRequest("POST /classes"), "411 Length Required"],
    [formatRequest("GET /r/home/ws"), "426 Upgrade Required"],
  ]) {
    assert.equal((await daemon.sendRaw(request)).split("\r\n")[0], `HTTP/1.1 ${expected}`);
  }
});

test("healthz says ok, and metrics counts rooms and viewers", async (t) => {
  const daemon = await startTestDaemon(t);
  for (const room of ["one", "two", "two"]) await daemon.join(room);
  assert.equal((await daemon.request("/healthz")).text.trim(), "ok");
  const { text } = await daemon.request("/metrics");
  assert.match(text, /^trebuchet_rooms 2$/m);
  assert.match(text, /^trebuchet_viewers 3$/m);
});

test("every GET closes its connection, and takes HEAD without a body", async (t) => {
  const daemon = await startTestDaemon(t);
  for (const path of GET_ROUTES) {
    const get = await daemon.request(path, { headers: { Connection: "keep-alive" } });
    assert.equal(get.status, path === "/" ? 302 : 200, path);
    assert.equal(get.headers.connection, "close", path);
    const [head, body] = (await daemon.sendRaw(formatRequest(`HEAD ${path}`))).split("\r\n\r\n");
    assert.ok(head.startsWith(`HTTP/1.1 ${get.status}`), head);
    assert.equal(body, "", path);
  }
});

test("a room's name is 1 to 64 letters, digits, hyphens or underscores", async (t) => {
  const daemon = await startTestDaemon(t);
  for (const name of ["a", "Az-09_", "x".repeat(64)]) {
    assert.equal((await daemon.request(`/r/${name}/state`)).status, 200, name);
  }
  for (const name of ["x".repeat(65), "a.b", "a%20b", "%C3%A9"]) {
    assertRejected(await daemon.request(`/r/${name}/state`), 404, "bad_room_name");
  }
});

// The upgrade headers that `curl --http2` and Java's HttpClient send.
const H2C_HEADERS = {
  Connection: "Upgrade, HTTP2-Settings",
  Upgrade: "h2c",
  "HTTP2-Settings": "AAMAAABkAAQCAAAAAAIAAAAA",
};
const CHUNKED_HEADERS = { "Transfer-Encoding": "chunked" };

const ERROR_CASES = [
  ["an unknown path", 404, "not_found", "/nowhere"],
  ["an unknown path in a room", 404, "not_found", "/r/home/nowhere"],
  ["an unknown file", 404, "not_found", "/app/nowhere.js"],
  ["a socket for a bad name", 404, "bad_room_name", "/r/a.b/ws", { headers: UPGRADE_HEADERS }],
  ["GET for a command", 405, "wrong_method", "/r/home/command"],
  ["POST for the state", 405, "wrong_method", "/r/home/state", { method: "POST", body: FIRE }],
  ["PUT for a command", 405, "wrong_method", "/r/home/command", { method: "PUT", body: FIRE }],
  ["DELETE for a room", 405, "wrong_method", "/r/home", { method: "DELETE" }],
  [
    "a chunked command",
    411,
    "length_required",
    "/r/home/command",
    { method: "POST", headers: CHUNKED_HEADERS, body: FIRE },
  ],
  ["a plain request for the socket", 426, "not_a_websocket", "/r/home/ws"],
  [
    "an offer of HTTP/2 for the socket",
    426,
    "not_a_websocket",
    "/r/home/ws",
    { headers: H2C_HEADERS },
  ],
  ["a socket on another route", 400, "bad_upgrade", "/r/home/state", { headers: UPGRADE_HEADERS }],
];

for (const [description, status, code, path, options] of ERROR_CASES) {
  test(`${description} gives ${status} ${code}`, async (t) => {
    const daemon = await startTestDaemon(t);
    assertRejected(await daemon.request(path, options), status, code);
    assert.equal((await daemon.getState(ROOM)).shot, 0);
  });
}

test("an offer of h2c is ignored, and the request is answered in HTTP/1.1", async (t) => {
  const daemon = await startTestDaemon(t);
  assert.equal((await daemon.post(FIRE, H2C_HEADERS)).json().shot, 1);
  assert.equal((await daemon.request("/r/home/state", { headers: H2C_HEADERS })).json().shot, 1);
  const headers = { ...H2C_HEADERS, Origin: "null" };
  assertRejected(await daemon.post(FIRE, headers), 403, "foreign_origin");
});

test("Expect: 100-continue gets 100 before the body, or the rejection at once", async (t) => {
  const daemon = await startTestDaemon(t);
  const formatHeaders = (length) =>
    formatRequest("POST /r/home/command", [`Content-Length: ${length}`, "Expect: 100-continue"]);
  const socket = connect(daemon.port, "127.0.0.1");
  socket.write(formatHeaders(FIRE.length));
  await once(socket, "readable");
  assert.equal(String(socket.read()), "HTTP/1.1 100 Continue\r\n\r\n");
  socket.write(FIRE);
  assert.match(await readText(socket), /^HTTP\/1.1 200 OK\r\n.*"shot":1/s);

  assert.match(await daemon.sendRaw(formatHeaders(MAX_COMMAND_BYTES + 1)), /^HTTP\/1.1 413 /);
  const http10Request = formatHeaders(FIRE.length).replace("HTTP/1.1", "HTTP/1.0") + FIRE;
  assert.doesNotMatch(await daemon.sendRaw(http10Request), /100 Continue/);
});

test("an upgrade to an unknown protocol gives a bare 403", async (t) => {
  const daemon = await startTestDaemon(t);
  const headers = { Connection: "Upgrade", Upgrade: "pigeon" };
  assert.equal((await daemon.request("/r/home/ws", { headers })).status, 403);
});

test("a POST with no length gives 411 length_required", async (t) => {
  const daemon = await startTestDaemon(t);
  const response = await daemon.sendRaw(formatRequest("POST /r/home/command"));
  assert.match(response, /^HTTP\/1.1 411 .*"length_required"/s);
});

test("a command may have the documented size, and no more", async (t) => {
  const daemon = await startTestDaemon(t);
  assertRejected(await daemon.post(FIRE.padStart(MAX_COMMAND_BYTES + 1)), 413, "too_large");
  assert.equal((await daemon.post(FIRE.padStart(MAX_COMMAND_BYTES))).json().shot, 1);
});

const PIPELINES = [
  ["a GET behind a GET", formatRequest("GET /healthz") + formatRequest("GET /healthz")],
  ["a POST behind a GET", formatRequest("GET /healthz") + RAW_FIRE],
  ["a POST behind a POST", RAW_FIRE + RAW_FIRE],
  ["a line break behind a POST", `${RAW_FIRE}\r\n`],
  [
    "a body on a GET of the state",
    formatRequest("GET /r/home/state", ["Content-Length: 4"], "body"),
  ],
  ["a POST behind a GET of the scene", formatRequest("GET /scene.bin") + RAW_FIRE],
  [
    "a body on a GET of the scene",
    formatRequest("GET /scene.bin", ["Content-Length: 4"], "body") + RAW_FIRE,
  ],
];

for (const [description, requests] of PIPELINES) {
  test(`${description} gets one answer, and does not freeze the daemon`, async (t) => {
    const daemon = await startTestDaemon(t);
    const response = await daemon.sendRaw(requests);
    assert.deepEqual(response.match(/HTTP\/1\.1 \d+/g), ["HTTP/1.1 200"]);
    assert.equal((await daemon.request("/healthz")).status, 200);
  });
}
