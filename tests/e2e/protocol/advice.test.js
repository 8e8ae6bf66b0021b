// A shot's displayed figures, target and advice.
import assert from "node:assert/strict";
import { test } from "node:test";
import { makeTempDirectory } from "../support/daemon.js";
import { findButton, getTableRows, openPage, startClass, syncState } from "./classroom.js";
import { SLOW_ANALYSIS, startTestClient, startTestDaemon } from "./fixtures.js";

const getText = ({ blocks }) => blocks.map(({ text }) => text).join("\n");
const getForecast = async (client, values) =>
  (await client.runCommand({ type: "config", values })).panels.forecast;

test("Predicted stays with the fired shot when the machine changes in flight", async (t) => {
  const client = await startTestClient(t);
  const getRange = ({ panels }) => panels.figures.find(([label]) => label === "Range").slice(1);
  const [expected] = getRange(await client.runCommand({ type: "fire", paused: true }));
  const changed = await client.runCommand({ type: "config", values: { counterweight_mass: 3000 } });
  assert.deepEqual(getRange(changed), [expected, "–"]);
  await client.runCommand({ type: "step", seconds: 60 });
  assert.deepEqual(getRange(await syncState(client)), [expected, expected]);
  assert.notEqual(getRange(await client.runCommand({ type: "reset" }))[0], expected);
});

for (const field of ["stormwind", "flat"]) {
  test(`a distance typed in Aim is the target on the ${field} field`, async (t) => {
    const client = await startTestClient(t);
    await client.runCommand({ type: "config", values: { field } });
    await client.runCommand({ type: "view", page: "aim", distance: "80" });
    const page = await client.waitFor((message) => findButton(message, "Set the lob shot"));
    const { panels } = await client.runCommand(findButton(page, "Set the lob shot").command);
    assert.equal(panels.forecast.kind, "hit");
    assert.match(panels.forecast.text, /^On target: .* carries the stone 80\.0 m\.$/);
    assert.equal(panels.has_targets, field === "stormwind");
    assert.match(panels.target, /^80 m away/);
    assert.ok(panels.labels.some(({ text }) => text === "Target, 80.0 m"));
    assert.equal((await client.sendCommand({ type: "analyse", analysis: "aim" })).goal, 80);

    await client.runCommand({ type: "config", values: { release_scatter: 0.001 } });
    await client.runCommand({ type: "explore", tool: "scatter" });
    const scatter = await client.waitFor((message) => findButton(message, "Save the plot as SVG"));
    assert.match(getText(scatter), /within 2\.00\sm of the mark at 80\.0\sm is 100\.0%/);

    const moved = await client.runCommand({ type: "view", distance: 60 });
    assert.match(moved.panels.forecast.text, /^Hits the ground, 20\.0 m long/);
    assert.equal((await client.runCommand({ type: "view", distance: "" })).target_distance, null);
  });
}

test("a distance that cannot be the target moves only its viewer's Aim page", async (t) => {
  const room = await startClass(await startTestDaemon(t), {});
  const spectator = await room.join("Ada");
  await room.teacher.runCommand({ type: "class", hide: false });
  await spectator.runCommand({ type: "view", distance: 80 });
  const page = await openPage(spectator, "aim", (candidate) =>
    /hit at 80\.0\sm/.test(getText(candidate)),
  );
  assert.match(getText(page), /still judged against the target that was set/);
  assert.equal((await syncState(room.teacher)).target_distance, null);

  const reconnected = await room.enter(spectator.token);
  for (const command of page.restore) await reconnected.runCommand(command);
  const restored = await reconnected.waitFor((message) => message.page === "aim");
  assert.deepEqual(restored.blocks, page.blocks);

  await room.teacher.runCommand({ type: "lesson", lesson: "energy" });
  await room.teacher.runCommand({ type: "view", distance: 80 });
  const { target_distance } = await room.teacher.runCommand({ type: "lesson", lesson: "none" });
  assert.equal(target_distance, null);
});

test("a typed distance survives a lesson, and is restored by undo of a preset", async (t) => {
  const directory = makeTempDirectory();
  const daemon = await startTestDaemon(t, "--data", directory);
  const client = await daemon.join();
  const getDistance = async (command) => (await client.runCommand(command)).target_distance;
  assert.equal(await getDistance({ type: "target", distance: 80 }), 80);
  assert.equal(await getDistance({ type: "lesson", lesson: "energy" }), null);
  assert.equal((await client.sendCommand({ type: "target", distance: 5 })).code, "locked");
  assert.equal(await getDistance({ type: "lesson", lesson: "none" }), 80);
  assert.equal(await getDistance({ type: "config", preset: "desk" }), null);
  await daemon.stop();

  const restored = await (await startTestDaemon(t, "--data", directory)).join();
  assert.equal((await restored.runCommand({ type: "undo" })).target_distance, 80);
  assert.equal((await restored.runCommand({ type: "redo" })).target_distance, null);
});

test("the teacher of a lab in the city has the same target as the pupils", async (t) => {
  const room = await startClass(await startTestDaemon(t), {});
  const pupil = await room.join("Ada");
  await room.teacher.runCommand({ type: "class", mode: "lab" });
  assert.equal((await room.teacher.sendCommand({ type: "target", distance: 80 })).code, "locked");
  const { panels } = await room.teacher.runCommand({ type: "view", distance: 80 });
  assert.equal(panels.target, (await syncState(pupil)).panels.target);
});

test("an analysis is answered as cancelled when its viewer moves to another room", async (t) => {
  const room = await startClass(await startTestDaemon(t), {});
  const pupil = await room.join("Ada");
  await room.teacher.runCommand({ type: "class", hide: false });
  await room.teacher.runCommand(SLOW_ANALYSIS.config);
  pupil.socket.send(JSON.stringify({ ...SLOW_ANALYSIS.request, id: "slow" }));
  await syncState(pupil);
  await room.teacher.runCommand({ type: "class", mode: "lab", hide: false });
  assert.equal((await pupil.waitFor(({ id }) => id === "slow")).code, "cancelled");
});

test("a throw whose sling goes slack is reported with its range and a caution", async (t) => {
  const client = await startTestClient(t);
  const values = {
    long_arm: 3.75,
    sling_length: 3.75,
    axle_height: 2.651,
    counterweight_mass: 100,
    projectile_mass: 1,
    arm_mass: 1,
    cocked_angle: "auto",
    pin_angle: -50,
  };
  const { panels } = await client.runCommand({ type: "config", preset: "loose", values });
  assert.equal(panels.forecast.heading, "Predicted.");
  assert.match(panels.forecast.text, /^Carries 243 m\. The sling goes slack .* caution/);

  const sweep = { analysis: "sweep", vary: "pin_angle=-50:-49:2", format: "txt" };
  assert.match(
    (await client.sendCommand({ type: "analyse", ...sweep })).text,
    /slack reaches 24\d/,
  );
  const search = { analysis: "optimise", vary: "sling_length=2:4", format: "txt" };
  assert.match(
    (await client.sendCommand({ type: "analyse", ...search })).text,
    /starting design has no figures to compare/,
  );

  const setup = { preset: "loose", ...values };
  const lesson = { title: "t", question: "q", setup, unlocked: [], reveal: [] };
  await client.runCommand({ type: "lesson", text: JSON.stringify(lesson) });
  await client.runCommand({ type: "fire" });
  await client.runCommand({ type: "step", seconds: 60 });
  const [, row] = getTableRows(
    await openPage(client, "lessons", (page) => getTableRows(page).length > 0),
  );
  assert.match(row.join(), /,24[23]\.\d m,.*,slack$/);
});

test("a machine that faces away is advised to turn, within the limits of its traverse", async (t) => {
  const client = await startTestClient(t);
  for (const [target, traverse] of [
    ["gate", 180],
    ["gate", -180],
    ["gate", 120],
    ["tower", 179],
    ["wall", -179],
  ]) {
    const { panels } = await client.runCommand({ type: "target", target });
    const bearing = Number(panels.target.match(/traverse (-?[\d.]+)/)[1]);
    const { text } = await getForecast(client, { traverse });
    const [, turn, side] = text.match(/the aim is off, so traverse ([\d.]+)° (\w+)\.$/) ?? [];
    const advised = traverse + (side === "left" ? -1 : 1) * turn;
    // Both values are rounded.
    assert.ok(Math.abs(advised - bearing) < 0.11, `${traverse}: ${text}`);
  }
});

test("advice names only what is unlocked", async (t) => {
  const room = await startClass(await startTestDaemon(t), {});
  const pupil = await room.join("Ada");
  const controls = {
    pin_angle: /pin angle/,
    counterweight_mass: /more weight|lighten the weight/,
    projectile_mass: /(lighter|heavier) stone/,
    traverse: /traverse/,
  };
  const misses = [
    [{ counterweight_mass: 2500 }, "counterweight_mass"],
    [{ counterweight_mass: 2500 }, "projectile_mass"],
    [{ counterweight_mass: 9000 }, "counterweight_mass"],
    [{ counterweight_mass: 9000 }, "pin_angle"],
    [{ pin_angle: -65 }, "pin_angle"],
    [{ pin_angle: -100 }, "pin_angle"],
    [{ traverse: 8 }, "traverse"],
  ];
  for (const [values, expectedKey] of misses) {
    for (const unlocked of [[expectedKey], []]) {
      await room.teacher.runCommand({ type: "class", mode: "demo" });
      await room.teacher.runCommand({ type: "config", preset: "stormwind", values });
      await room.teacher.runCommand({ type: "class", mode: "lab", hide: false, unlocked });
      await room.teacher.runCommand({ type: "class", new_round: true });
      const { text } = (await syncState(pupil)).panels.forecast;
      const named = Object.keys(controls).filter((key) => controls[key].test(text));
      assert.deepEqual(named, unlocked, `${JSON.stringify(values)}: ${text}`);
    }
  }
});

test("a late release is not blamed on the weight when the pin is locked", async (t) => {
  const room = await startClass(await startTestDaemon(t), { pin_angle: 40 });
  const pupil = await room.join("Ada");
  const unlocked = ["counterweight_mass"];
  await room.teacher.runCommand({ type: "class", mode: "lab", hide: false, unlocked });
  assert.match((await syncState(pupil)).panels.forecast.text, /: released late, at -?\d+°\.$/);
});

test("an error uses labels, and puts an imperial viewer's units first", async (t) => {
  const client = await startTestClient(t);
  const getErrorText = async (command) => (await client.sendCommand(command)).labelled;
  const setValues = (values) => ({ type: "config", units: "imperial", values });
  await client.runCommand({ type: "view", units: "imperial" });
  for (const [command, expected] of [
    [{ type: "explore", max_tension: "3 kg" }, /^Cap on sling tension is "3 kg", but .* 0 lbf \(/],
    [{ type: "explore", max_axle_force: -1 }, /^Cap on axle force is -1 lbf \(-4\.448/],
    [{ type: "view", distance: "far" }, /^Distance is "far"/],
    [setValues({ traverse: 200 }), /^Traverse is 200°/],
    [setValues({ axle_height: 5.2 }), /Axle height is 5\.2 ft \(1\.58496 m\)/],
    [setValues({ arm_centre: 40 }), /from -[\d.]+ ft \(-[\d.]+ m\) to [\d.]+ ft \([\d.]+ m\)/],
    [setValues({ long_arm: "8,125 m" }), /Write "8\.125 m" for the first, or "8125 m" for/],
    [setValues({ sling_lenght: 3 }), /Did you mean sling_length\?/],
  ]) {
    assert.match(await getErrorText(command), expected);
  }
});
