// A rejected command returns the same error code over both transports, and changes no state.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertRejected,
  fireAndSkipToImpact,
  ROOM,
  startTestClient,
  startTestDaemon,
} from "./fixtures.js";

const STATUS_BY_CODE = { malformed: 400, unknown_command: 400, wrong_phase: 409 };
const getHttpStatus = (code) => STATUS_BY_CODE[code] ?? 422;

const makeConfig = (values) => ({ type: "config", values });
const makeNestedJson = (depth) =>
  `{"type":"config","values":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;

const TOO_LONG_LOB = {
  gravity: 0.5,
  long_arm: 20,
  short_arm: 4,
  link_length: 6.66,
  axle_height: 19.3,
  sling_length: 21.3,
  arm_mass: 2000,
  counterweight_mass: 100_000,
  projectile_mass: 100,
  pin_angle: -80,
};

// Each case is [code, description, command]. A string is sent verbatim, any other value as JSON.
const LOADED_CASES = [
  ["malformed", "an empty command", ""],
  ["malformed", "plain text", "fire"],
  ["malformed", "unfinished JSON", '{"type":"fire"'],
  ["malformed", "an array", [{ type: "fire" }]],
  ["malformed", "null", null],
  ["malformed", "two objects", '{"type":"fire"}{"type":"fire"}'],
  ["malformed", "text after a zero byte", '{"type":"fire"}\0more'],
  ["malformed", "no type", {}],
  ["malformed", "a field given twice", '{"type":"fire","type":"fire"}'],
  ["malformed", "a parameter given twice", '{"type":"config","values":{"seed":2,"seed":3}}'],
  ["malformed", "nesting 17 deep", makeNestedJson(17)],
  ["malformed", "a number that is not JSON", '{"type":"config","values":{"seed":NaN}}'],
  ["unknown_command", "an unknown type", { type: "launch" }],
  ["unknown_command", "a type in capitals", { type: "FIRE" }],
  ["unknown_key", "an unknown field", { type: "fire", power: 11 }],
  ["unknown_key", "another command's field", { type: "fire", seconds: 1 }],
  ["unknown_key", "an unknown parameter", makeConfig({ wind_speed: 5, colour: 1 })],
  ["unknown_key", "an unknown preset", { type: "config", preset: "catapult" }],
  ["bad_value", "values nested 16 deep", makeNestedJson(16)],
  ["bad_value", "a missing field", { type: "target" }],
  ["bad_value", "an unknown target", { type: "target", target: "moon" }],
  ["bad_value", "text for paused", { type: "fire", paused: "yes" }],
  ["bad_value", "a number for a preset", { type: "config", preset: 1 }],
  ["bad_value", "null for a value", makeConfig({ wind_speed: null })],
  ["bad_value", "a boolean for a mass", makeConfig({ projectile_mass: true })],
  ["bad_value", "a length for a mass", makeConfig({ projectile_mass: "3 ft" })],
  ["bad_value", "an ambiguous number", makeConfig({ counterweight_mass: "4,000" })],
  ["bad_value", "auto where there is none", makeConfig({ long_arm: "auto" })],
  ["bad_value", "an unknown choice", makeConfig({ field: "moon" })],
  ["bad_value", "a fraction for a whole number", makeConfig({ seed: 1.5 })],
  ["bad_value", "an object for an id", { type: "fire", id: {} }],
  ["bad_value", "an id of 65 bytes", { type: "fire", id: "é".repeat(32) + "x" }],
  ["out_of_range", "a value below its limit", makeConfig({ wind_speed: -0.001 })],
  ["out_of_range", "a value above its limit", makeConfig({ seed: 2 ** 32 })],
  ["out_of_range", "a bad value after a good one", makeConfig({ wind_speed: 5, gravity: 31 })],
  [
    "out_of_range",
    "a bad value over a preset",
    { ...makeConfig({ gravity: 31 }), preset: "loose" },
  ],
  ["unbuildable", "a weight that strikes the ground", makeConfig({ axle_height: 1 })],
  ["too_fast", "an arm too light for its weight", makeConfig({ arm_mass: 0.001 })],
  ["too_long", "a lob that stays up for minutes", { ...makeConfig(TOO_LONG_LOB), preset: "loose" }],
  ["wrong_phase", "pause", { type: "pause" }],
  ["wrong_phase", "resume", { type: "resume" }],
  ["wrong_phase", "step", { type: "step", seconds: 1 }],
];

const IN_FLIGHT_CASES = [
  ["wrong_phase", "fire", { type: "fire" }],
  ["bad_value", "a step of no length", { type: "step" }],
  ["out_of_range", "a step backward", { type: "step", seconds: -1 }],
  ["out_of_range", "a step of over an hour", { type: "step", seconds: 3601 }],
];

const AFTER_IMPACT_CASES = [
  ["wrong_phase", "fire", { type: "fire" }],
  ["wrong_phase", "pause", { type: "pause" }],
  ["unbuildable", "a weight that strikes the ground", makeConfig({ axle_height: 1 })],
];

const LIGHT_WEIGHT_CASES = [["no_answer", "best_pin", { type: "best_pin" }]];

/** Sends `text` and then a no-op command as a barrier, and returns the errors received. */
async function collectErrors(client, text) {
  client.socket.send(text);
  const messages = await client.exchangeMessages({ type: "config" });
  return messages.filter((message) => message.type === "error");
}

function testRejections(phaseDescription, table, prepare) {
  test(`a rejected command changes nothing ${phaseDescription}`, async (t) => {
    const daemon = await startTestDaemon(t);
    const client = await daemon.join();
    await prepare?.(client);

    for (const [code, description, command] of table) {
      await t.test(`${description} gives ${code}`, async () => {
        const text = typeof command === "string" ? command : JSON.stringify(command);
        const before = await daemon.getState(ROOM);
        const response = await daemon.post(text);
        assertRejected(response, getHttpStatus(code), code);
        assert.match(response.json().message, /\w/);
        assert.deepEqual(await collectErrors(client, text), [response.json()]);
        assert.deepEqual(await daemon.getState(ROOM), before);
      });
    }
  });
}

testRejections("while loaded", LOADED_CASES);
testRejections("during a shot", IN_FLIGHT_CASES, (client) =>
  client.runCommand({ type: "fire", paused: true }),
);
testRejections("after impact", AFTER_IMPACT_CASES, fireAndSkipToImpact);
testRejections("on a machine that cannot throw", LIGHT_WEIGHT_CASES, (client) =>
  client.runCommand(makeConfig({ counterweight_mass: 10 })),
);

test("frames needs a socket, a shot, and a valid range", async (t) => {
  const daemon = await startTestDaemon(t);
  const client = await daemon.join();
  const frames = { type: "frames", first: 0, count: 4 };
  assert.equal((await client.sendCommand(frames)).code, "wrong_phase");

  await client.runCommand({ type: "fire", paused: true });
  assertRejected(await daemon.post(JSON.stringify(frames)), 400, "unknown_command");
  assert.equal((await client.sendCommand({ type: "frames", first: 0 })).code, "bad_value");
  assert.equal((await client.sendCommand({ ...frames, first: -1 })).code, "out_of_range");
});

test("an error names the parameters at fault, and its fix works", async (t) => {
  const client = await startTestClient(t);
  const { keys, fix } = await client.sendCommand(makeConfig({ axle_height: 1 }));
  assert.deepEqual(keys, ["axle_height", "link_length", "short_arm"]);
  assert.deepEqual(fix, { axle_height: 5 });
  assert.equal((await client.runCommand(makeConfig(fix))).config.axle_height, 5);
});

test("an error has keys, a fix and an id only where they apply", async (t) => {
  const daemon = await startTestDaemon(t);
  const plain = await daemon.runCommand(ROOM, { type: "pause" });
  assert.deepEqual(Object.keys(plain).sort(), ["code", "labelled", "message", "type"]);
  assert.deepEqual(await daemon.runCommand(ROOM, { type: "pause", id: 7 }), { ...plain, id: 7 });
});
