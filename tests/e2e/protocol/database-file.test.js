// Validation, backup and restore of the database file.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { getProgramPath, makeTempDirectory, ROOT, startDaemon } from "../support/daemon.js";
import { addClientMethods, fireAndSkipToImpact, ROOM, startTestDaemon } from "./fixtures.js";

// Byte offsets in an SQLite file's header.
const USER_VERSION_OFFSET = 60;
const APPLICATION_ID_OFFSET = 68;
const PAGE_SIZE = 4096;

const getDatabasePath = (directory) => join(directory, "trebuchet.db");

/** Runs trebuchetd until it exits. `wrapper` is a command that executes its arguments. */
function runDaemon(directory, args, { wrapper = [], input } = {}) {
  const [command, ...rest] = [
    ...wrapper,
    getProgramPath("trebuchetd"),
    "--data",
    directory,
    ...args,
  ];
  const result = spawnSync(command, rest, { input, cwd: makeTempDirectory(), timeout: 10_000 });
  return { ...result, stderr: String(result.stderr) };
}

function assertFails({ status, stderr }, expectedMessage) {
  assert.ok(status > 0, `The exit status was ${status}: ${stderr}`);
  assert.match(stderr, expectedMessage);
}

/** Returns the bytes of a database that `sql` creates. */
function createDatabase(sql) {
  const path = getDatabasePath(makeTempDirectory());
  execFileSync("sqlite3", [path], { input: sql });
  return readFileSync(path);
}

// The dump contains the room "keep" and one class.
const DUMP = readFileSync(join(ROOT, "tests/data/store-1.sql"), "utf8");
const DATABASE = createDatabase(DUMP);

function createStore(bytes = DATABASE) {
  const directory = makeTempDirectory();
  writeFileSync(getDatabasePath(directory), bytes);
  return directory;
}

function patchHeaderField(offset, value) {
  const bytes = Buffer.from(DATABASE);
  bytes.writeUInt32BE(value, offset);
  return bytes;
}

/** Returns a data directory whose only shot is in the write-ahead log, as after a crash. */
async function createCrashedStore() {
  const directory = createStore();
  const daemon = addClientMethods(await startDaemon("--data", directory));
  await fireAndSkipToImpact(await daemon.join());
  await daemon.kill();
  return directory;
}

const limitFileSize = (blockCount) => ["sh", "-c", `ulimit -f ${blockCount}; exec "$@"`, "sh"];

// Without its capabilities, root obeys the owner's permission bits like any user.
const UNPRIVILEGED = process.getuid() === 0 ? ["setpriv", "--bounding-set=-all"] : [];

const INVALID_DATABASES = [
  ["of 0 bytes", Buffer.alloc(0), /is empty/],
  ["of 1 byte", DATABASE.subarray(0, 1), /is damaged/],
  ["with no tables", createDatabase("PRAGMA journal_mode = WAL"), /is empty/],
  ["short of its last 100 bytes", DATABASE.subarray(0, -100), /is damaged/],
  ["short of its last byte", DATABASE.subarray(0, -1), /is damaged/],
  ["short of its last page", DATABASE.subarray(0, -PAGE_SIZE), /is damaged/],
  ["of another program", patchHeaderField(APPLICATION_ID_OFFSET, 1), /another program's/],
  ["of a newer version", patchHeaderField(USER_VERSION_OFFSET, 999), /newer Trebuchet/],
];

for (const [description, bytes, expectedMessage] of INVALID_DATABASES) {
  test(`a database ${description} is not served, listed, backed up or restored`, () => {
    const [directory, outputDirectory] = [createStore(bytes), makeTempDirectory()];
    for (const args of [["--port", "0"], ["rooms"], ["backup", join(outputDirectory, "copy.db")]])
      assertFails(runDaemon(directory, args), expectedMessage);
    assert.deepEqual(readFileSync(getDatabasePath(directory)), bytes);
    assert.deepEqual(readdirSync(outputDirectory), []);

    const liveDirectory = createStore();
    assertFails(runDaemon(liveDirectory, ["restore", "-"], { input: bytes }), expectedMessage);
    assert.deepEqual(readdirSync(liveDirectory), ["trebuchet.db"]);
    assert.deepEqual(readFileSync(getDatabasePath(liveDirectory)), DATABASE);
  });
}

test("a partial last page is damage unless the write-ahead log holds that page", async (t) => {
  const keepLog = ".dbconfig no_ckpt_on_close on\nPRAGMA journal_mode = WAL;";
  const createTruncatedStore = (sql) => {
    const directory = createStore();
    execFileSync("sqlite3", [getDatabasePath(directory)], { input: `${keepLog}\n${sql}` });
    truncateSync(getDatabasePath(directory), DATABASE.length - 100);
    return directory;
  };
  const firstPageOnly = createTruncatedStore("PRAGMA user_version = 1");
  assertFails(runDaemon(firstPageOnly, ["--port", "0"]), /is damaged/);

  const daemon = await startTestDaemon(t, "--data", createTruncatedStore("VACUUM"));
  assert.equal((await daemon.getState("keep")).config.sling_length, 7.5);
});

test("a check that cannot run is not reported as damage", () => {
  const directory = createStore();
  chmodSync(getDatabasePath(directory), 0o200);
  assertFails(runDaemon(directory, ["--port", "0"], { wrapper: UNPRIVILEGED }), /Cannot check/);
});

for (const name of [".", "trebuchet.db", "trebuchet.db-wal", "trebuchet.db-shm"]) {
  test(`the daemon and its subcommands reject a store whose "${name}" is read-only`, async (t) => {
    const directory = await createCrashedStore();
    const path = join(directory, name);
    chmodSync(path, 0o500);
    t.after(() => chmodSync(path, 0o700));
    for (const args of [
      ["--port", "0"],
      ["delete", "keep"],
    ]) {
      const result = runDaemon(directory, args, { wrapper: UNPRIVILEGED });
      assertFails(result, new RegExp(`Cannot write to ${path}: Permission denied`));
    }
  });
}

test("the daemon rejects a store whose first write fails", async () => {
  const directory = await createCrashedStore();
  const logBlockCount = Math.ceil(statSync(`${getDatabasePath(directory)}-wal`).size / 512);
  const result = runDaemon(directory, ["--port", "0"], { wrapper: limitFileSize(logBlockCount) });
  assertFails(result, /Cannot write to/);
});

test("a first start that cannot finish leaves no database, and the next one succeeds", async (t) => {
  const directory = makeTempDirectory();
  const result = runDaemon(directory, ["--port", "0"], { wrapper: limitFileSize(8) });
  assertFails(result, /Cannot write to/);
  assert.deepEqual(readdirSync(directory), []);

  // Simulates a partial file left by a crash.
  writeFileSync(`${getDatabasePath(directory)}.new`, DATABASE.subarray(0, 5000));
  assert.equal(
    (await fireAndSkipToImpact(await (await startTestDaemon(t, "--data", directory)).join())).saved,
    true,
  );
});

test("a new database ignores the write-ahead log of a removed one", async (t) => {
  const directory = await createCrashedStore();
  rmSync(getDatabasePath(directory));
  await startTestDaemon(t, "--data", directory);
  assert.equal(
    String(runDaemon(directory, ["rooms"]).stdout)
      .trim()
      .split("\n").length,
    1,
  );
});

test("no subcommand creates anything under a mistyped --data", () => {
  const parent = makeTempDirectory();
  const tasks = [["rooms"], ["delete", "keep"], ["new-link", "4F6-Q7C"], ["backup", "copy.db"]];
  for (const args of tasks) {
    assertFails(runDaemon(join(parent, "mistyped"), args), /--data/);
    assertFails(runDaemon(parent, args), /--data/);
  }
  assertFails(runDaemon(join(parent, "mistyped"), ["restore", "-"], { input: DATABASE }), /--data/);
  assert.deepEqual(readdirSync(parent), []);
});

test("a backup that fails exits with an error, and leaves no file", () => {
  const [directory, outputDirectory] = [createStore(), makeTempDirectory()];
  const path = join(outputDirectory, "copy.db");
  assertFails(runDaemon(directory, ["backup", ""]), /cannot be empty/);
  assertFails(runDaemon(directory, ["backup", join(path, "nested")]), /No such file or directory/);
  assertFails(
    runDaemon(directory, ["backup", path], { wrapper: limitFileSize(8) }),
    /Cannot write/,
  );
  assert.deepEqual(readdirSync(outputDirectory), []);

  const wrapper = ["sh", "-c", 'exec "$@" >/dev/full', "sh"];
  assertFails(runDaemon(directory, ["backup", "-"], { wrapper }), /No space left/);
  assert.deepEqual(readdirSync(directory), ["trebuchet.db"]);
});

test("a subcommand whose output cannot be written exits with an error", () => {
  const wrapper = ["sh", "-c", 'exec "$@" >/dev/full', "sh"];
  for (const args of [["rooms"], ["new-link", "4F6-Q7C"]])
    assertFails(runDaemon(createStore(), args, { wrapper }), /Cannot write to standard output/);
});

test("a backup is a private file, even under a name that SQLite treats specially", () => {
  const [directory, outputDirectory] = [createStore(), makeTempDirectory()];
  for (const name of [":memory:", "file:copy?mode=memory"]) {
    const wrapper = ["env", `--chdir=${outputDirectory}`];
    assert.equal(runDaemon(directory, ["backup", name], { wrapper }).status, 0);
    const path = join(outputDirectory, name);
    assert.equal(statSync(path).mode & 0o777, 0o600);
    assert.match(String(execFileSync("sqlite3", [path, "SELECT name FROM venues"])), /keep/);
  }
});

test("restore rejects while a daemon runs, and afterwards discards what the backup lacks", async (t) => {
  const directory = createStore();
  const daemon = addClientMethods(await startDaemon("--data", directory));
  t.after(() => daemon.kill());
  const input = runDaemon(directory, ["backup", "-"]).stdout;
  await fireAndSkipToImpact(await daemon.join());
  assertFails(runDaemon(directory, ["restore", "-"], { input }), /Stop it before restoring/);
  await daemon.kill();

  assert.equal(runDaemon(directory, ["restore", "-"], { input }).status, 0);
  const restarted = await startTestDaemon(t, "--data", directory);
  assert.equal((await restarted.getState("keep")).config.sling_length, 7.5);
  assert.doesNotMatch((await restarted.request(`/r/${ROOM}/shots.csv`)).text, /^1,/m);
});

test("restore replaces a damaged database, but not from a file that lacks its latest changes", async () => {
  const directory = createStore(Buffer.from("not a database"));
  const crashedDatabase = getDatabasePath(await createCrashedStore());
  assertFails(runDaemon(directory, ["restore", crashedDatabase]), /-wal file/);
  assertFails(runDaemon(directory, ["restore", "missing.db"]), /Cannot read missing.db/);

  const backup = getDatabasePath(createStore());
  assert.equal(runDaemon(directory, ["restore", backup]).status, 0);
  assert.match(String(runDaemon(directory, ["rooms"]).stdout), /^keep /m);
  assert.ok(existsSync(backup));
});
