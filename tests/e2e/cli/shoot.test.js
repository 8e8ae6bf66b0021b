// The `trebuchet` command.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, runCli } from "../support/daemon.js";

function runForJson(args, input) {
  const { status, stdout, stderr } = runCli([...args, "--json"], input);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

test("a result has every figure, and agrees with an independent solver", () => {
  const result = runForJson(["shoot", "--set", "sling_length=4", "--preset", "loose"]);
  const expected = {
    range: 132.01879,
    apex: 18.808041,
    flight_time: 3.3580993,
    efficiency: 0.64977359,
  };
  for (const [key, value] of Object.entries(expected))
    assert.ok(Math.abs(result[key] / value - 1) < 1e-5, key);
  const others = [
    "drift",
    "liftoff_time",
    "release_time",
    "release_speed",
    "release_height",
    "launch_angle",
    "impact_speed",
    "min_tension",
  ];
  for (const key of others) assert.equal(typeof result[key], "number", key);
  assert.deepEqual([result.outcome, result.hit], ["ok", "ground"]);
  assert.match(result.hash, /^[0-9a-f]{16}$/);
  assert.match(runCli(["shoot", "--preset", "loose"]).stdout, /^Range +201\.08 m$/m);
});

test("a design comes from a file or standard input, and --set overrides it", (t) => {
  const directory = mkdtempSync(join(tmpdir(), "trebuchet-"));
  t.after(() => rmSync(directory, { recursive: true }));
  const design = '{"preset": "loose", "sling_length": "400 cm", "pin_angle": 0}';
  writeFileSync(join(directory, "my machine.json"), design);
  const { hash } = runForJson(["shoot", "--preset", "loose", "--set", "sling_length = 4"]);
  assert.equal(
    runForJson(["shoot", join(directory, "my machine.json"), "--set=pin_angle=-52.25"]).hash,
    hash,
  );
  assert.equal(runForJson(["shoot", "-", "--set", "pin_angle=−52,25°"], design).hash, hash);

  const saved = runCli([
    "parameters",
    "--preset",
    "loose",
    "--set",
    "sling_length=4",
    "--json",
  ]).stdout;
  assert.equal(runForJson(["shoot", "-"], saved).hash, hash);
});

test("a misfire is a result, with null for what never happened", () => {
  const args = ["shoot", "--set", "counterweight_mass=10"];
  const { outcome, hit, range, release_time } = runForJson(args);
  assert.deepEqual([outcome, hit, range, release_time], ["no_release", null, null, null]);
  assert.match(runCli(args).stdout, /The arm cannot start/);
});

const BAD_INPUT = [
  [[], /No command/],
  [["shot"], /no command "shot"\. Try shoot/],
  [["shoot", "--fast"], /Unknown option "--fast"/],
  [["optimise", "--max", "18kN"], /Unknown option "--max"/],
  [["shoot", "--set"], /--set needs a value/],
  [["shoot", "--set", "long_arm"], /KEY=VALUE/],
  [["shoot", "--preset", "tiny"], /presets are stormwind, loose/],
  [["shoot", "--set", "axle_height=4"], /nearest axle_height that works is 5 m/],
  [["shoot", "no-such-design.json"], /No such file/],
  [["shoot", "."], /Is a directory/],
  [["shoot", "-", "--preset", "loose"], /not both/, "{}"],
  [["shoot", "-"], /not valid JSON/, '{"long_arm": 9,}'],
  [["shoot", "-"], /long_arm is given twice/, '{"long_arm": 9, "long_arm": 8}'],
  [["shoot", "-"], /not UTF-8/, Buffer.from("\ufeff{}", "utf16le")],
  [["shoot", "-"], /larger than 65536 bytes/, " ".repeat(65537)],
];

for (const [args, pattern, input] of BAD_INPUT) {
  test(`bad input exits with 2 and one line: ${pattern.source}`, () => {
    const { status, stdout, stderr } = runCli(args, input);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /^trebuchet: [^\n]+\n$/);
    assert.match(stderr, pattern);
  });
}

test("it has help and a version", () => {
  assert.match(runCli(["--help"]).stdout, /^Usage: trebuchet/);
  assert.match(runCli(["--version"]).stdout, /^trebuchet \d+\.\d+\.\d+\n$/);
});

test("a command's help has exactly the options that it accepts", () => {
  const listOptions = (...args) =>
    new Set(runCli([...args, "--help"]).stdout.match(/(?<=^ {2}|^ {2}-.*, )--[a-z-]+/gm));
  const generalOptions = listOptions("link");
  const options = [...listOptions()].filter(
    (option) => !generalOptions.has(option) && !["--help", "--version"].includes(option),
  );
  assert.ok(generalOptions.has("--set") && options.includes("--vary"));
  for (const command of ["sweep", "batch"]) {
    const listedOptions = listOptions(command);
    for (const option of options) {
      const { stderr } = runCli([command, option, ...(option === "--loads" ? [] : ["2"])]);
      assert.equal(!/takes no/.test(stderr), listedOptions.has(option), `${command} ${option}`);
    }
  }
});

test("the manual's table of parameters is the program's own", () => {
  const manual = readFileSync(join(ROOT, "docs/parameters.md"), "utf8");
  const table = runCli(["parameters"]).stdout;
  assert.match(table, /`counterweight_mass`/);
  assert.ok(manual.includes(table), "paste in the output of `trebuchet parameters`");
});
