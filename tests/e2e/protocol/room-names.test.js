// A class's join code as a room name, in any case.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { getProgramPath, makeTempDirectory, ROOT } from "../support/daemon.js";
import { makeClassHandle } from "./classroom.js";
import { assertRejected, startTestDaemon } from "./fixtures.js";

/** Returns a data directory with the class 4F6-Q7C, and an ordinary room named `roomName`. */
function createStore(roomName) {
  const directory = makeTempDirectory();
  const dump = readFileSync(join(ROOT, "tests/data/store-1.sql"), "utf8");
  execFileSync("sqlite3", [join(directory, "trebuchet.db")], {
    input: `${dump}\nUPDATE venues SET name = '${roomName}' WHERE name = 'keep';`,
  });
  return { directory, secret: dump.match(/teacher (\w+)/)[1] };
}

test("a code in another case leads to the class on every route", async (t) => {
  const { directory, secret } = createStore("keep");
  const daemon = await startTestDaemon(t, "--data", directory);
  for (const code of ["4f6-q7c", "4F6-q7C"]) {
    for (const page of ["", "/board", "/projector"])
      assert.equal(
        (await daemon.request(`/r/${code}${page}`)).headers.location,
        `/r/4F6-Q7C${page}`,
      );
    const classroom = makeClassHandle(daemon, { code, secret });
    assert.match((await classroom.get("shots.csv", secret)).text, /Ada/);
    assertRejected(await classroom.get("state", "wrong"), 401, "unknown_caller");
    assertRejected(await classroom.post({ type: "fire" }), 401, "unknown_caller");
    assert.equal((await classroom.enter(secret)).getLatest("seat").role, "teacher");
  }
  assertRejected(await daemon.request("/r/bbb-ccc/state"), 404, "no_class");
});

test("wrong codes in lower case count against the limit on guesses", async (t) => {
  const daemon = await startTestDaemon(t);
  let response;
  for (let count = 0; count < 200 && response?.status !== 429; count++)
    response = await daemon.request("/r/bbb-ccc/state");
  assertRejected(response, 429, "too_many");
});

test("the operator can delete a class by its code in lower case", () => {
  const args = ["--data", createStore("keep").directory, "delete", "4f6-q7c"];
  assert.equal(String(execFileSync(getProgramPath("trebuchetd"), args)), "Deleted 4F6-Q7C.\n");
});

test("an ordinary room that is stored under such a name still opens", async (t) => {
  const daemon = await startTestDaemon(t, "--data", createStore("4f6-q7c").directory);
  assert.equal((await daemon.request("/r/4f6-q7c")).status, 200);
  assert.equal((await daemon.getState("4f6-q7c")).config.sling_length, 7.5);
  assert.equal((await daemon.join("4f6-q7c")).state.target, "wall");
});
