// The plots of a lesson: of its answers, its shots and its reveal.
import assert from "node:assert/strict";
import { test } from "node:test";
import { findButton, openPage } from "./classroom.js";
import { fireAndSkipToImpact, startTestClient, startTestDaemon } from "./fixtures.js";
import {
  CHOICE_STEP,
  findPlot,
  giveAnswer,
  NUMBER_STEP,
  openStep,
  readLessonPage,
  startLessonClass,
} from "./stepped-lesson.js";

test("numbers of any size are plotted on a finite scale", async (t) => {
  const room = await startLessonClass(await startTestDaemon(t), "demo");
  const [ada, ben] = [await room.join("Ada"), await room.join("Ben")];
  const projector = await room.enter(room.secret, true);
  await room.teacher.runCommand({ type: "answers", step: NUMBER_STEP, project: true });
  for (const values of [
    [0, 0],
    [0, 1e-320],
    [-1e12, 1e12],
  ]) {
    await giveAnswer(ada, NUMBER_STEP, values[0]);
    await giveAnswer(ben, NUMBER_STEP, values[1]);
    const { shapes } = findPlot(await readLessonPage(projector));
    assert.ok(
      shapes.length > 4 && shapes.length < 40 && !JSON.stringify(shapes).includes("null"),
      String(values),
    );
  }
});

test("shots are plotted against any varied parameter", async (t) => {
  const reveal = [{ plot: "range", across: "counterweight_mass", of: ["masses", "shots"] }];
  const studies = { masses: { analysis: "sweep", vary: "counterweight_mass=2:6:5" } };
  const fields = { steps: [], studies, reveal };
  const room = await startLessonClass(await startTestDaemon(t), "lab", fields);
  const pupil = await room.join("Ada");
  for (const values of [{ counterweight_mass: 4 }, { counterweight_mass: 5, pin_angle: -14 }]) {
    await pupil.runCommand({ type: "config", values });
    await fireAndSkipToImpact(pupil);
    await pupil.runCommand({ type: "reset" });
  }
  for (const [client, name] of [
    [pupil, "lessons"],
    [room.teacher, "board"],
  ]) {
    for (const [label, expected] of [
      ["Counterweight", [4, 5]],
      ["Release pin", [-15, -14]],
    ]) {
      const page = await openPage(client, name, (candidate) => findButton(candidate, label));
      await client.runCommand(findButton(page, label).command);
      const { text, stops } = findPlot(await openPage(client, name));
      assert.match(text, new RegExp(`against ${label}`));
      assert.deepEqual(
        stops.map((stop) => stop[3]).sort((a, b) => a - b),
        expected,
      );
    }
  }
  await room.teacher.runCommand({ type: "reveal" });
  const { text, stops, shapes } = findPlot(await readLessonPage(pupil, /The reveal/));
  assert.match(text, /against Counterweight/);
  assert.deepEqual(
    stops.map((stop) => stop[3]),
    [2, 3, 4, 5, 6],
  );
  // The first shot has the study's pin, so its dot is on the line.
  assert.ok(
    JSON.stringify(shapes).includes(`${stops[2][0]},${stops[2][1]}]`),
    JSON.stringify(shapes),
  );
});

test("the board has no survey curve during a prediction", async (t) => {
  const { teacher, join } = await startLessonClass(await startTestDaemon(t), "lab", {
    unlocked: ["pin_angle"],
  });
  const readBoardPlot = async () => {
    await teacher.runCommand({ type: "view", page: "lessons" });
    return findPlot(await openPage(teacher, "board", findPlot));
  };
  await openStep(teacher, CHOICE_STEP);
  await fireAndSkipToImpact(await join("Ada"));
  const hasCurve = ({ shapes }) => shapes.some(({ points }) => points?.length > 20);
  assert.ok(hasCurve(await readBoardPlot()));
  await openStep(teacher, NUMBER_STEP);
  assert.ok(!hasCurve(await readBoardPlot()));
  await openStep(teacher, CHOICE_STEP);
  await teacher.runCommand({ type: "class", homework: true });
  assert.ok(!hasCurve(await readBoardPlot()));
});

test("a reveal's mass axis starts at 0", async (t) => {
  const client = await startTestClient(t);
  await client.runCommand({ type: "lesson", lesson: "weight" });
  await client.runCommand({ type: "reveal" });
  const { shapes } = findPlot(await readLessonPage(client, /free fall/));
  assert.equal(shapes.find(({ anchor }) => anchor === "middle").text, "0");
});
