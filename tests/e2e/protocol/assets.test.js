// The static assets: their compression, versions and cache headers, and a socket's gzipped opening.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import WebSocket from "ws";
import { unpackScene } from "../../../web-viewer/js/proto/wire.js";
import { makeTempDirectory, ROOT, startDaemon, waitUntil } from "../support/daemon.js";
import { afterAllTests } from "../support/hooks.js";
import { Client, decodeMessage } from "./client.js";
import { addClientMethods, assertRejected, getTypes, startTestDaemon } from "./fixtures.js";

const ACCEPT_GZIP = { headers: { "Accept-Encoding": "gzip" } };
const REVALIDATE = "no-cache, private";

let daemon;
before(async () => (daemon = addClientMethods(await startDaemon())));
afterAllTests(() => daemon?.stop());

async function getVersionedDirectory(server = daemon) {
  return (await server.request("/r/home")).text.match(/"(\/app\/v\/\w+)\//)[1];
}

test("a page is never stored, and all that it names is immutable under one version", async () => {
  const directory = await getVersionedDirectory();
  for (const pagePath of ["/r/home", "/r/home/board", "/join"]) {
    const page = await daemon.request(pagePath, ACCEPT_GZIP);
    assert.equal(page.headers["cache-control"], "no-store");
    const matches = String(gunzipSync(page.body)).matchAll(/<(?:link|script) [^>]*?"(\/.*?)"/g);
    const paths = [...matches].map(([, path]) => path);
    assert.ok(paths.length >= 4, pagePath);
    for (const path of [...paths, `${directory}/language.json?language=de`]) {
      assert.ok(path.startsWith(`${directory}/`), path);
      const { status, headers } = await daemon.request(path, ACCEPT_GZIP);
      assert.deepEqual(
        [status, headers["cache-control"], headers["content-encoding"], headers.vary],
        [200, "public, max-age=31536000, immutable", "gzip", "Accept-Encoding"],
        path,
      );
    }
  }
});

test("two daemons of one build have the same version", async (t) => {
  const other = await startTestDaemon(t);
  assert.equal(await getVersionedDirectory(other), await getVersionedDirectory());
});

test("another version has no file, but has a catalogue, and neither answer is cached", async () => {
  const directory = await getVersionedDirectory();
  for (const path of [
    "/app/v/0/js/app/main.js",
    "/app/v/0/packed-scene.bin",
    `${directory}0/icon.svg`,
    `${directory}/nowhere.js`,
  ]) {
    const response = await daemon.request(path, ACCEPT_GZIP);
    assertRejected(response, 404, "not_found");
    assert.equal(response.headers["cache-control"], REVALIDATE);
  }
  const catalogue = await daemon.request("/app/v/0/language.json?language=de");
  assert.deepEqual([catalogue.json().tag, catalogue.headers["cache-control"]], ["de", REVALIDATE]);
});

test("a file with no version is revalidated, by an ETag for each content coding", async () => {
  const { headers } = await daemon.request("/app/icon.svg");
  assert.equal(headers["cache-control"], REVALIDATE);
  const getStatus = async (encoding) => {
    const conditions = { "If-None-Match": headers.etag, "Accept-Encoding": encoding };
    return (await daemon.request("/app/icon.svg", { headers: conditions })).status;
  };
  assert.deepEqual([await getStatus("identity"), await getStatus("gzip")], [304, 200]);
});

test("shaders.json has the text of every file in the directory", async () => {
  const directory = join(ROOT, "viewer/shaders");
  const readEntry = (name) => [name, readFileSync(join(directory, name), "utf8")];
  const expected = Object.fromEntries(readdirSync(directory).map(readEntry));
  assert.deepEqual((await daemon.request("/app/shaders.json")).json(), expected);
});

test("the packed scene is smaller than the scene, and the web viewer restores it exactly", async () => {
  const scene = (await daemon.request("/scene.bin")).body;
  const packed = (await daemon.request("/app/packed-scene.bin")).body;
  assert.ok(packed.length < 0.65 * scene.length);
  const { buffer } = new Uint8Array(gunzipSync(packed));
  unpackScene(buffer);
  assert.ok(gunzipSync(scene).equals(new Uint8Array(buffer)));
});

test("a file of the viewer is gzipped only for a client that accepts it", async () => {
  const get = (encodings) =>
    daemon.request("/app/js/app/main.js", { headers: { "Accept-Encoding": encodings } });
  const [plain, compressed] = [await get("gzip;q=0"), await get("gzip, deflate")];
  assert.deepEqual([plain.status, plain.headers["content-encoding"]], [200, undefined]);
  assert.equal(compressed.headers["content-encoding"], "gzip");
  assert.deepEqual(gunzipSync(compressed.body), plain.body);
});

test("the scene is gzipped, and its patches hold every triangle of its groups", async () => {
  const { headers, body } = await daemon.request("/scene.bin");
  assert.equal(headers["content-encoding"], "gzip");
  const { type, position, indices, patches } = decodeMessage(gunzipSync(body));
  const groups = new Set(patches.map(({ group }) => group).filter((group) => group < 64));
  assert.deepEqual([type, groups.size], ["SCENE", 8]); // Ruins have the groups from 64.

  let end = 0;
  for (const { first, count, min, max } of patches) {
    assert.deepEqual([first, count % 3], [end, 0]);
    end += count;
    const isInBox = (vertex) =>
      position(vertex).filter(
        (coordinate, axis) => coordinate >= min[axis] && coordinate <= max[axis],
      ).length === 3;
    assert.ok(indices.slice(first, end).every(isInBox));
  }
  assert.equal(end, indices.length);
});

test("the scene's ETag gives 304, and another gives the scene", async () => {
  const requestWithEtag = (tag) =>
    daemon.request("/scene.bin", { headers: { "If-None-Match": tag } });
  const scene = await daemon.request("/scene.bin");
  assert.equal((await requestWithEtag(scene.headers.etag)).status, 304);
  assert.ok((await requestWithEtag('"stale"')).body.equals(scene.body));
});

test("If-None-Match may list the scene's ETag among others", async () => {
  const { etag } = (await daemon.request("/scene.bin")).headers;
  const headers = { "If-None-Match": `"stale", ${etag}` };
  assert.equal((await daemon.request("/scene.bin", { headers })).status, 304);
});

test("a socket opens in the units of its URL, so that a view in those resends nothing", async (t) => {
  for (const [units, expected] of [
    ["imperial_large", "imperial_large"],
    ["cubits", "metric"],
  ]) {
    const client = new Client(`${daemon.url.replace("http", "ws")}/r/units/ws?units=${units}`);
    t.after(() => client.close());
    assert.equal((await client.waitFor(({ type }) => type === "state")).units, expected);
    await client.runCommand({ type: "view", units: expected });
    assert.deepEqual(getTypes(client.messages), ["hello", "DESIGN", "MARKS", "state", "done"]);
  }
});

test("with gzip=1, a socket's large messages are gzipped until the 16th", async (t) => {
  const plainClient = await daemon.join("gzip");
  const socket = new WebSocket(`${daemon.url.replace("http", "ws")}/r/gzip/ws?gzip=1`);
  t.after(() => socket.close());
  const messages = [];
  socket.on("message", (data) => messages.push(data));
  await waitUntil(() => messages.length === 4);
  const [hello, design, marks, state] = messages;
  assert.equal(JSON.parse(gunzipSync(hello)).type, "hello");
  assert.deepEqual(decodeMessage(gunzipSync(design)).frames, plainClient.initialMessages[1].frames);
  assert.equal(decodeMessage(marks).type, "MARKS");
  assert.deepEqual(JSON.parse(gunzipSync(state)).config, plainClient.initialMessages[3].config);
  assert.ok(Buffer.concat(messages).length < 20_000);

  for (let id = 5; id <= 16; id++) socket.send(JSON.stringify({ type: "ping", id }));
  await waitUntil(() => messages.length === 16);
  await plainClient.runCommand({ type: "config", values: { pin_angle: -30 } });
  await waitUntil(() => messages.length > 16);
  assert.equal(decodeMessage(messages[16]).type, "DESIGN");
});

test("with wait=1, the first state is that after the first command", async (t) => {
  const socket = new WebSocket(`${daemon.url.replace("http", "ws")}/r/wait/ws?wait=1`);
  t.after(() => socket.close());
  const messages = [];
  socket.on("message", (data, isBinary) => isBinary || messages.push(JSON.parse(data)));
  await waitUntil(() => messages.length === 1);
  await daemon.runCommand("wait", { type: "config", values: { pin_angle: -30 } });
  socket.send(JSON.stringify({ type: "config", values: { pin_angle: -35 } }));
  await waitUntil(() => messages.length > 1);
  assert.deepEqual(
    [messages[0].type, messages[1].type, messages[1].config.pin_angle],
    ["hello", "state", -35],
  );
});

/** Creates a web root, and a private file in its parent directory. */
function makeWebRoot() {
  const directory = makeTempDirectory();
  const root = join(directory, "web");
  const privatePath = join(directory, "private.js");
  for (const name of ["js", "shaders"]) mkdirSync(join(root, name), { recursive: true });
  writeFileSync(join(root, "index.html"), "the page");
  writeFileSync(join(root, "js", "main.js"), "the script");
  writeFileSync(privatePath, "not for visitors");
  return { root, outside: privatePath };
}

test("--web-root serves its directory, and rejects path traversal", async (t) => {
  const { root, outside } = makeWebRoot();
  const server = await startTestDaemon(t, "--web-root", root);
  assert.equal((await server.request("/r/home")).text, "the page");
  assert.equal((await server.request("/app/js/main.js")).text, "the script");

  const traversalPaths = [
    "/../private.js",
    "/app/../private.js",
    "/app/js/../../private.js",
    "/app/%2e%2e/private.js",
    "/app/..%2fprivate.js",
    "/app/%252e%252e/private.js",
    "/app/..\\private.js",
    "/app/....//private.js",
    `/app/${outside}`,
  ];
  for (const path of traversalPaths) assert.equal((await server.request(path)).status, 404, path);
});

test("--web-root serves an edit at once, and lets nothing be cached", async (t) => {
  const { root } = makeWebRoot();
  const server = await startTestDaemon(t, "--web-root", root);
  for (const text of ['<link href="/app/a.css">', "edited"]) {
    for (const name of ["index.html", "js/main.js", "shaders/new.glsl"])
      writeFileSync(join(root, name), text);
    assert.equal((await server.request("/r/home", ACCEPT_GZIP)).text, text);
    const script = await server.request("/app/js/main.js", ACCEPT_GZIP);
    const { etag, "cache-control": cacheControl } = script.headers;
    assert.deepEqual([script.text, etag, cacheControl], [text, undefined, REVALIDATE]);
    const shaders = await server.request("/app/shaders.json", ACCEPT_GZIP);
    assert.deepEqual(shaders.json(), { "new.glsl": text });
  }
  const versionedPath = `${await getVersionedDirectory()}/js/main.js`;
  assert.equal((await server.request(versionedPath)).status, 404);
});
