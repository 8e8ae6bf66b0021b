// Steps and answers: alone, in a live class and as homework; their marks, projection and export.
import assert from "node:assert/strict";
import { test } from "node:test";
import { findButton, getPageText, getTableRows, openPage, startClass } from "./classroom.js";
import {
  assertClose,
  fireAndSkipToImpact,
  getCliResult,
  SMALL_MACHINE,
  startTestClient,
  startTestDaemon,
} from "./fixtures.js";
import {
  assertRefused,
  CHOICE_STEP,
  exportAnswers,
  findPlot,
  giveAnswer,
  makeLessonCommand,
  NUMBER_STEP,
  openStep,
  readLessonPage,
  SENTENCE_STEP,
  startLessonClass,
} from "./stepped-lesson.js";

const RANGE = getCliResult(SMALL_MACHINE).range;
const METRES_PER_FOOT = 0.3048;

const makeAnswer = (step, value) => ({ type: "answer", step, value });
const selectColumns = (rows, ...keys) => rows.map((row) => keys.map((key) => row[key]));

test("alone, a prediction is hidden, changeable until a shot, and marked at the reveal", async (t) => {
  const client = await startTestClient(t);
  assert.equal((await client.runCommand(makeLessonCommand())).prediction, null);
  await assertRefused(client, makeAnswer(NUMBER_STEP, "far"), /^Give one number/);
  await assertRefused(client, makeAnswer(NUMBER_STEP, "3 kg"), /^Give one number/);
  await assertRefused(client, makeAnswer(NUMBER_STEP, "1,250"), /could be 1.25 or 1250/);
  await assertRefused(client, makeAnswer(CHOICE_STEP, 1), /closed/);
  await giveAnswer(client, NUMBER_STEP, "1");
  await giveAnswer(client, NUMBER_STEP, `${(100 * RANGE + 9).toFixed(1)} cm`);
  await fireAndSkipToImpact(client);
  await assertRefused(client, makeAnswer(NUMBER_STEP, RANGE), /result has been shown/);

  assert.notEqual((await openStep(client, CHOICE_STEP)).prediction, null);
  await assertRefused(client, makeAnswer(CHOICE_STEP, 3), /1 to 2/);
  await giveAnswer(client, CHOICE_STEP, 2);
  await openStep(client, SENTENCE_STEP);
  await assertRefused(client, makeAnswer(SENTENCE_STEP, " \n"), /Write an answer/);
  await assertRefused(client, makeAnswer(SENTENCE_STEP, "ü".repeat(601)), /601 characters/);
  await giveAnswer(client, SENTENCE_STEP, "ü".repeat(600));
  assert.doesNotMatch(getPageText(await readLessonPage(client)), /right|teacher's eyes/);
  assert.deepEqual(selectColumns(await exportAnswers(client), "expected", "correct").flat(), [
    ...Array(6).fill(""),
  ]);

  await client.runCommand({ type: "reveal" });
  const text = getPageText(await readLessonPage(client, /The reveal/));
  assert.match(text, /That is right\.[^]*B\) No\nThat is not right\. The right answer: A\) Yes/);
  assert.match(text, /ü{600}[^]*teacher's eyes/);
  await assertRefused(client, makeAnswer(SENTENCE_STEP, "late"), /closed/);
});

test("a predicted arc closes a prediction as a shot does", async (t) => {
  const client = await startTestClient(t);
  for (const hide_prediction of [true, false]) {
    await client.runCommand(makeLessonCommand({ hide_prediction }));
    await openStep(client, CHOICE_STEP);
    await openStep(client, NUMBER_STEP);
    const reply = await client.sendCommand(makeAnswer(NUMBER_STEP, 1));
    assert.equal(reply.type, hide_prediction ? "done" : "error");
  }
});

test("a class answers in its own languages and units, and the export is right", async (t) => {
  const daemon = await startTestDaemon(t);
  const room = await startLessonClass(daemon, "lab");
  const { teacher } = room;
  const [ada, ben, cho] = [await room.join("Ada"), await room.join("Ben"), await room.join("Cho")];
  await ben.runCommand({ type: "view", language: "de" });
  await cho.runCommand({ type: "view", units: "imperial" });
  const [inside, outside] = [RANGE - 0.099, RANGE + 0.101].map((value) => value.toFixed(3));
  const feet = (RANGE / METRES_PER_FOOT).toFixed(2);
  await giveAnswer(ada, NUMBER_STEP, outside);
  await giveAnswer(ben, NUMBER_STEP, inside.replace(".", ","));
  await giveAnswer(cho, NUMBER_STEP, feet);
  await assertRefused(ada, { type: "fire" }, /class is predicting/);
  await assertRefused(ada, { type: "lesson_step", step: CHOICE_STEP }, /Only the teacher/);
  await assertRefused(ada, { type: "reveal" }, /Only the teacher/);
  await assertRefused(ada, { type: "export_answers" }, /Only the teacher/);
  assert.deepEqual(
    selectColumns(getTableRows(await readLessonPage(teacher, /3 of 3\. Right answers: 2/)), 0, 2),
    [
      ["Pupil", "Mark"],
      ["Ada", "wrong"],
      ["Ben", "right"],
      ["Cho", "right"],
    ],
  );

  await openStep(teacher, CHOICE_STEP);
  await giveAnswer(ada, CHOICE_STEP, 1);
  await ada.runCommand({ type: "config", values: { counterweight_mass: 4 } });
  await fireAndSkipToImpact(ada);
  await openStep(teacher, NUMBER_STEP);
  await assertRefused(ben, makeAnswer(NUMBER_STEP, RANGE), /./);
  await openStep(teacher, SENTENCE_STEP);
  const staleBox = (await readLessonPage(ada, /Explain/)).blocks.find(({ kind }) => kind === "box");
  const formula = '=1+1; "quoted",\n<b>{start.range}</b>';
  await giveAnswer(ada, SENTENCE_STEP, formula);

  await teacher.runCommand(makeLessonCommand({ title: "Second" }));
  await openStep(teacher, SENTENCE_STEP);
  await assertRefused(ada, { ...staleBox.command, value: "late" }, /That lesson is over/);
  await giveAnswer(ada, SENTENCE_STEP, "Again");
  await teacher.runCommand({ type: "lesson", lesson: "none" });
  await fireAndSkipToImpact(ada); // In no lesson, so it is not exported.

  const rows = await exportAnswers(teacher, { shots: true });
  assert.deepEqual(selectColumns(rows, "title", "who", "step", "answer", "correct", "shot"), [
    ["Desk test", "Ada", "1", String(Number(outside)), "0", ""],
    ["Desk test", "Ada", "2", "Yes", "1", ""],
    ["Desk test", "Ada", "3", `'${formula.replace("\n", " ")}`, "", ""],
    ["Desk test", "Ben", "1", String(Number(inside)), "1", ""],
    ["Desk test", "Cho", "1", rows[4].answer, "1", ""],
    ["Desk test", "Ada", "", "", "", "1"],
    ["Second", "Ada", "3", "Again", "", ""],
  ]);
  assertClose(
    [rows[4].answer, rows[4].expected, rows[4].tolerance, rows[5]["range (m)"]].map(Number),
    [
      feet * METRES_PER_FOOT,
      RANGE,
      0.1,
      getCliResult({ ...SMALL_MACHINE, counterweight_mass: 4 }).range,
    ],
  );
  assert.deepEqual([rows[5]["counterweight_mass (kg)"], rows[5].drag_model], ["4", "constant"]);
  await teacher.runCommand({ type: "view", language: "de" });
  const { text } = await teacher.sendCommand({ type: "export_answers" });
  assert.ok(text.includes(`;${String(Number(inside)).replace(".", ",")};`), text);
});

/** Returns all that a pupil and the projector can get in a lesson, before and after its reveal. */
async function recordLesson(t, mode, lessonFields) {
  const room = await startLessonClass(await startTestDaemon(t), mode, lessonFields);
  const [pupil, projector] = [await room.join("Ada"), await room.enter(room.secret, true)];
  const received = [];
  const recordPages = async () => {
    for (const client of [pupil, projector]) {
      const { blocks } = await readLessonPage(client);
      const { lesson, prediction, advice } = client.state;
      const sharedBlocks = blocks.filter(({ text }) => !text?.startsWith("Your personal code"));
      received.push({ blocks: sharedBlocks, lesson, prediction, advice });
    }
  };
  await room.teacher.runCommand({ type: "class", projector: "lesson" });
  for (const [step, values] of [
    [NUMBER_STEP, [0, RANGE, 1e13, "x"]],
    [CHOICE_STEP, [2, 1]],
  ]) {
    await openStep(room.teacher, step);
    for (const value of values) {
      const { type, code, message, note } = await pupil.sendCommand(makeAnswer(step, value));
      received.push({ type, code, message, note });
    }
    await room.teacher.runCommand({ type: "answers", step, project: true });
    await recordPages();
  }
  for (const command of [{ type: "worksheet" }, { type: "log" }, { type: "export_answers" }])
    received.push((await pupil.sendCommand(command)).text);
  const beforeReveal = JSON.stringify(received.splice(0), null, 1);
  await room.teacher.runCommand({ type: "reveal" });
  await room.teacher.runCommand({ type: "answers", step: NUMBER_STEP, project: true });
  await recordPages();
  return { beforeReveal, afterReveal: received.map((item) => JSON.stringify(item)) };
}

for (const mode of ["demo", "lab"]) {
  test(`in a ${mode}, nothing depends on the right answers until the reveal`, async (t) => {
    const [first, second] = await Promise.all([
      recordLesson(t, mode, { hide_prediction: true }),
      recordLesson(t, mode, {
        hide_prediction: true,
        number: { expected: "heavy.range", tolerance: "3%", note: "Another note" },
        choice: { correct: 2 },
        note: "Other eyes",
      }),
    ]);
    assert.equal(first.beforeReveal, second.beforeReveal);
    assert.match(first.beforeReveal, /"kind": "plot"[^]*<svg/);
    for (const [index, received] of first.afterReveal.entries()) {
      assert.notEqual(received, second.afterReveal[index]);
      assert.doesNotMatch(received, /eyes/);
    }
  });
}

test("the projector shows no name, and only the sentences that the teacher chose", async (t) => {
  const room = await startLessonClass(await startTestDaemon(t), "demo");
  const { teacher } = room;
  const projector = await room.enter(room.secret, true);
  const pupils = [await room.join("Ada"), await room.join("Ben"), await room.join("Cho")];
  const pressButton = async (label) => {
    const page = await openPage(teacher, "lessons", (candidate) => findButton(candidate, label));
    await teacher.runCommand(findButton(page, label).command);
  };
  const readProjectedSentences = async () =>
    getPageText(await readLessonPage(projector)).match(/(?<=• ).*/g);
  await teacher.runCommand({ type: "class", projector: "lesson" });
  for (const [index, value] of [4, 5, 1e6].entries()) await giveAnswer(pupils[index], 1, value);
  assert.equal(findPlot(await readLessonPage(projector, /3 of 3/)), undefined);
  await pressButton("Project without names");
  assert.match(findPlot(await readLessonPage(projector)).text, /median is 5.00 m/);

  await openStep(teacher, SENTENCE_STEP);
  await giveAnswer(pupils[2], SENTENCE_STEP, "First");
  await giveAnswer(pupils[1], SENTENCE_STEP, "Rude");
  await giveAnswer(pupils[0], SENTENCE_STEP, "Third");
  assert.equal(await readProjectedSentences(), null);
  await pressButton("Withhold: Ben");
  await pressButton("Project without names");
  assert.deepEqual(await readProjectedSentences(), ["First", "Third"]);
  await giveAnswer(pupils[2], SENTENCE_STEP, "Changed");
  await giveAnswer(pupils[1], SENTENCE_STEP, "Ruder");
  assert.deepEqual(await readProjectedSentences(), ["Third"]);
  await pressButton("Update the projector");
  assert.deepEqual(await readProjectedSentences(), ["Third", "Changed"]);
  await teacher.runCommand({ type: "reveal" });
  await projector.waitFor((page) => page.type === "page" && /It went/.test(getPageText(page)));
  await readLessonPage(teacher, /It went[^]*\nWhy\?\n[^]*Cho: Changed/);
  const pages = projector.messages.filter(({ page }) => page === "lessons");
  assert.doesNotMatch(JSON.stringify(pages), /Ada|Ben|Cho|Rude/);
  assert.doesNotMatch(JSON.stringify(pupils[0].messages), /Rude|Changed/);
});

test("sentences are read and projected twelve at a time", async (t) => {
  const room = await startLessonClass(await startTestDaemon(t), "demo");
  const projector = await room.enter(room.secret, true);
  await openStep(room.teacher, SENTENCE_STEP);
  for (let number = 1; number <= 14; number++)
    await giveAnswer(await room.join(`P${number}`), SENTENCE_STEP, `S${number}`);
  for (const label of ["13–14", "Project without names"])
    await room.teacher.runCommand(
      findButton(await readLessonPage(room.teacher, /14 of 14/), label).command,
    );
  assert.deepEqual(getPageText(await readLessonPage(projector)).match(/S\d+/g), ["S13", "S14"]);
});

test("in homework a pupil goes forward only, and a new round reopens no answer", async (t) => {
  const room = await startLessonClass(await startTestDaemon(t), "demo");
  await room.teacher.runCommand({ type: "class", homework: true });
  const [ada, ben] = [await room.join("Ada"), await room.join("Ben")];
  await assertRefused(ada, { type: "lesson_step", step: CHOICE_STEP }, /Send your answer/);
  await giveAnswer(ada, NUMBER_STEP, 1);
  await assertRefused(ada, { type: "fire" }, /Predict first/);
  await assertRefused(ada, { type: "reveal" }, /in order/);
  await openStep(ada, CHOICE_STEP);
  await fireAndSkipToImpact(ada);
  await assertRefused(ada, { type: "lesson_step", step: NUMBER_STEP }, /in order/);
  await giveAnswer(ada, CHOICE_STEP, 1);
  await openStep(ada, SENTENCE_STEP);
  await giveAnswer(ada, SENTENCE_STEP, "Because");
  await ada.runCommand({ type: "reveal" });
  await readLessonPage(ada, /That is not right/);
  await giveAnswer(ben, NUMBER_STEP, 2); // Another pupil's shot and reveal close nothing.
  assert.equal(ben.state.prediction, null);

  await room.teacher.runCommand({ type: "class", homework: false });
  await assertRefused(ben, makeAnswer(NUMBER_STEP, 3), /closed/);
  await room.teacher.runCommand({ type: "class", new_round: true });
  await room.teacher.runCommand({ type: "class", homework: true });
  await assertRefused(ada, makeAnswer(NUMBER_STEP, RANGE), /that answer stands/);
});

test("a sentence left in its box is accepted just after its step closes", async (t) => {
  const { teacher, join } = await startLessonClass(await startTestDaemon(t), "lab");
  const [ada, ben] = [await join("Ada"), await join("Ben")];
  const makeDraft = (step, value) => ({ ...makeAnswer(step, value), draft: true });
  await openStep(teacher, CHOICE_STEP);
  await assertRefused(ada, makeDraft(SENTENCE_STEP, "Early"), /closed/);
  await openStep(teacher, SENTENCE_STEP);
  assert.ok((await readLessonPage(ada, /Explain/)).blocks.some((block) => block.sends_draft));
  await openStep(teacher, CHOICE_STEP);
  await ada.runCommand(makeDraft(SENTENCE_STEP, "Drag"));
  await teacher.runCommand({ type: "reveal" });
  await ben.runCommand(makeDraft(SENTENCE_STEP, "Gravity"));
  await assertRefused(ben, makeDraft(CHOICE_STEP, 1), /closed/);
  assert.deepEqual(selectColumns(await exportAnswers(teacher), "answer").flat(), [
    "Drag",
    "Gravity",
  ]);
});

test("a sentence left in its box is stored just after its lesson is replaced or left", async (t) => {
  const { teacher, join } = await startLessonClass(await startTestDaemon(t), "lab");
  const [ada, ben] = [await join("Ada"), await join("Ben")];
  const makeDraft = (lesson, step, value) => ({ ...makeAnswer(step, value), lesson, draft: true });
  await openStep(teacher, SENTENCE_STEP);
  await teacher.runCommand(makeLessonCommand({ title: "Second" }));
  await giveAnswer(ben, NUMBER_STEP, 1);
  await ada.runCommand(makeDraft(1, SENTENCE_STEP, "Drag"));
  await assertRefused(ada, makeDraft(1, CHOICE_STEP, 1), /That lesson is over/);
  await teacher.runCommand(makeLessonCommand({ title: "Third" }));
  await assertRefused(ada, makeDraft(2, SENTENCE_STEP, "Never opened"), /That lesson is over/);
  await openStep(teacher, SENTENCE_STEP);
  await teacher.runCommand({ type: "lesson", lesson: "none" });
  await ben.runCommand(makeDraft(3, SENTENCE_STEP, "Gravity"));
  assert.deepEqual(selectColumns(await exportAnswers(teacher), "title", "who", "answer"), [
    ["Desk test", "Ada", "Drag"],
    ["Second", "Ben", "1"],
    ["Third", "Ben", "Gravity"],
  ]);
});

test("the marks have a row for every pupil, and a column for each lesson with answers", async (t) => {
  const { teacher, join } = await startLessonClass(await startTestDaemon(t), "demo");
  const [ada, ben] = [await join("Ada"), await join("Ben"), await join("=Cho")];
  await giveAnswer(ada, NUMBER_STEP, RANGE);
  await giveAnswer(ben, NUMBER_STEP, RANGE + 1);
  await openStep(teacher, CHOICE_STEP);
  await giveAnswer(ada, CHOICE_STEP, 1);
  await teacher.runCommand(makeLessonCommand({ title: "Unanswered" }));
  await openStep(teacher, SENTENCE_STEP);
  await teacher.runCommand(makeLessonCommand({ title: "Poll", choice: { correct: undefined } }));
  await giveAnswer(ada, NUMBER_STEP, RANGE);
  const { name, text } = await teacher.sendCommand({ type: "export_answers", marks: true });
  assert.equal(name, "marks.csv");
  assert.deepEqual(text.split("\r\n"), [
    "\ufeffnickname,1. Desk test (/2),3. Poll (/1),total (/3)",
    "Ada,2,1,3",
    "Ben,0,,0",
    `"'=Cho",,,0`,
    "",
  ]);
});

test("the projector moves from the join code to a lesson, whose first step repeats the code", async (t) => {
  const room = await startClass(await startTestDaemon(t, "--public-url", "http://school.test"));
  const projector = await room.enter(room.secret, true);
  await room.join("Ada");
  await room.teacher.runCommand(makeLessonCommand());
  const page = await projector.waitFor((message) => message.page === "lessons");
  assert.equal(page.blocks.at(-1).text, `school.test/join · ${room.code}`);
});

test("the exports have distinct names, and name the teacher in the reader's language", async (t) => {
  const { teacher, join } = await startLessonClass(await startTestDaemon(t), "demo");
  await giveAnswer(await join("Ada"), NUMBER_STEP, 1);
  await fireAndSkipToImpact(teacher);
  await teacher.runCommand({ type: "view", language: "de" });
  const answers = await teacher.sendCommand({ type: "export_answers" });
  const answersWithShots = await teacher.sendCommand({ type: "export_answers", shots: true });
  assert.deepEqual([answers.name, answersWithShots.name], ["answers.csv", "answers-and-shots.csv"]);
  for (const { text } of [answersWithShots, await teacher.sendCommand({ type: "log" })])
    assert.match(text, /;Die Lehrkraft;/);
  assert.match(answersWithShots.text, /^\ufeffLektion;Titel;Wer;.*;Gegengewicht \(kg\);/);
  const shortLog = await teacher.sendCommand({ type: "log", short: true });
  assert.match(shortLog.text, /^\ufeffWurf;Wurfweite \(m\)\r\n1;/);
  const board = await openPage(teacher, "board");
  assert.match(board.blocks.at(-1).text, /;Ergebnis\n/);
});

test("an energy can be typed in kJ", async (t) => {
  const client = await startTestClient(t);
  await client.runCommand(
    makeLessonCommand({
      studies: { start: { analysis: "shoot" }, ledger: { analysis: "ledger" } },
      number: { expected: "ledger.weight_drop", tolerance: "5%" },
    }),
  );
  await giveAnswer(client, NUMBER_STEP, "1.5 kJ");
  assert.deepEqual(selectColumns(await exportAnswers(client), "value", "unit"), [["1500", "J"]]);
});
