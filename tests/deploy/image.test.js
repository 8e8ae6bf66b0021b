// The image's own entry point and health check, as its own user, with compose's environment.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openPage } from "../e2e/protocol/classroom.js";
import { Client } from "../e2e/protocol/client.js";
import { fireAndSkipToImpact } from "../e2e/protocol/fixtures.js";
import { ROOT } from "../e2e/support/daemon.js";
import { BASE_FILES, loadServices } from "./compose.js";
import { createVolume, image, root, runInContainer, startContainer } from "./container.js";

const { trebuchet: service } = loadServices(BASE_FILES, { TREBUCHET_PORT: "9090" });

function runForOutput(volume, command, input) {
  const { status, stdout, stderr } = runInContainer(service, volume, command, input);
  assert.equal(status, 0, `${command}: ${stderr}`);
  return stdout;
}

const runHealthCheck = (volume) =>
  runInContainer(service, volume, image.Healthcheck.Test.slice(1)).status;
const fetchShotLog = async ({ url }) => (await fetch(`${url}/r/home/shots.csv`)).text();

/** Returns the words that follow `prefix` in the manual's command, up to its redirection. */
function getCommandInManual(prefix) {
  const manual = readFileSync(join(ROOT, "docs/hosting.md"), "utf8");
  return manual.match(`${prefix} (.*?) [<>] backup`)[1].split(" ");
}

async function joinAndFire({ url }) {
  const viewer = await Client.join(url, "home", { origin: url });
  await fireAndSkipToImpact(viewer);
  return viewer;
}

async function createClassPage({ url }) {
  const { code, secret } = await (await fetch(`${url}/classes`, { method: "POST" })).json();
  const teacher = await Client.join(url, code, { origin: url });
  await teacher.runCommand({ type: "enter", token: secret });
  const board = JSON.stringify(await openPage(teacher, "class"));
  await teacher.close();
  return { code, board };
}

test("it holds the daemon and the command, and no compiler or source", () => {
  assert.deepEqual(readdirSync(join(root, "usr/local/bin")).sort(), ["trebuchet", "trebuchetd"]);
  for (const path of ["usr/bin/gcc", "source"]) assert.ok(!existsSync(join(root, path)), path);
  assert.deepEqual(Object.keys(image.Volumes), ["/data"]);
  assert.equal(
    JSON.parse(runForOutput(createVolume(), ["trebuchet", "shoot", "--json"])).outcome,
    "ok",
  );
});

test("it starts on an empty volume, not as root, and is healthy until SIGTERM", async (t) => {
  const volume = createVolume();
  assert.deepEqual(readdirSync(volume), []);
  const daemon = await startContainer(t, service, volume);
  assert.match(readFileSync(`/proc/${daemon.pid}/status`, "utf8"), /^Uid:\t10001\t/m);
  assert.equal(runHealthCheck(volume), 0);
  assert.match(await (await fetch(daemon.url)).text(), /<canvas/);
  for (const path of ["/app/shaders/pipeline.json", "/offline.html"])
    assert.ok((await fetch(daemon.url + path, { method: "HEAD" })).ok, path);

  const viewer = await joinAndFire(daemon);
  const log = await fetchShotLog(daemon);
  assert.equal(await daemon.stop(), 0);
  assert.equal(await viewer.waitForClose(), 1001);
  assert.equal(runHealthCheck(volume), 1);
  assert.match(log, /^1,/m);
  assert.equal(await fetchShotLog(await startContainer(t, service, volume)), log);
});

test("with no address set, the teacher is told that pupils cannot join", async (t) => {
  const { board } = await createClassPage(await startContainer(t, service, createVolume()));
  assert.match(board, /Pupils cannot join/);
  assert.doesNotMatch(board, /127\.0\.0\.1|0\.0\.0\.0/);
});

test("with a classroom's address, invitations and new teacher's links lead there", async (t) => {
  execFileSync("ip", ["address", "add", "192.0.2.7", "dev", "lo"]);
  const settings = { TREBUCHET_ADDRESS: "192.0.2.7", TREBUCHET_PORT: "9090" };
  const { trebuchet: classroom } = loadServices(BASE_FILES, settings);
  const volume = createVolume();
  const { code, board } = await createClassPage(await startContainer(t, classroom, volume));
  assert.match(board, /192\.0\.2\.7:9090\/join/);
  const link = String(runInContainer(classroom, volume, ["trebuchetd", "new-link", code]).stdout);
  assert.ok(link.startsWith(`http://192.0.2.7:9090/r/${code}/board#key=`), link);
});

test("the manual's backup and restore bring back a deleted room", async (t) => {
  const volume = createVolume();
  const daemon = await startContainer(t, service, volume);
  await (await joinAndFire(daemon)).close();
  const log = await fetchShotLog(daemon);
  const backup = runForOutput(volume, getCommandInManual("compose exec -T trebuchet"));
  assert.match(String(runForOutput(volume, ["trebuchetd", "rooms"])), /^home /m);
  runForOutput(volume, ["trebuchetd", "delete", "home"]);
  assert.notEqual(await fetchShotLog(daemon), log);
  await daemon.stop();

  runForOutput(
    volume,
    [...image.Entrypoint, ...getCommandInManual("compose run --rm -T trebuchet")],
    backup,
  );
  assert.equal(await fetchShotLog(await startContainer(t, service, volume)), log);
});
