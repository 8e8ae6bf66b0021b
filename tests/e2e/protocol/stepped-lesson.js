// A lesson with one step of each kind, and helpers for the tests of answers.
import assert from "node:assert/strict";
import { getPageText, openPage, readCsv, startClass } from "./classroom.js";
import { SMALL_MACHINE } from "./fixtures.js";

export const [NUMBER_STEP, CHOICE_STEP, SENTENCE_STEP] = [1, 2, 3];

/** Returns the command that begins the lesson. `number` and `choice` override fields of a step. */
export function makeLessonCommand({ number, choice, ...fields } = {}) {
  const lesson = {
    title: "Desk test",
    question: "How far?",
    setup: SMALL_MACHINE,
    unlocked: ["pin_angle", "counterweight_mass", "drag_model"],
    note: "For the teacher's eyes",
    studies: {
      start: { analysis: "shoot" },
      heavy: { analysis: "shoot", set: { counterweight_mass: 6 } },
    },
    steps: [
      {
        kind: "predict",
        text: "Predict the range.",
        answer: "number",
        expected: "start.range",
        tolerance: "10 cm",
        ...number,
      },
      {
        kind: "experiment",
        text: "Does weight help?",
        answer: "choice",
        choices: ["Yes", "No"],
        correct: 1,
        ...choice,
      },
      { kind: "explain", text: "Why?", answer: "sentence" },
    ],
    reveal: ["It went {start.range}."],
    ...fields,
  };
  return { type: "lesson", text: JSON.stringify(lesson) };
}

export const giveAnswer = (client, step, value) =>
  client.runCommand({ type: "answer", step, value });

export const openStep = (client, step) => client.runCommand({ type: "lesson_step", step });

/** Asserts that `client` is refused `command`, with a message that matches `pattern`. */
export async function assertRefused(client, command, pattern) {
  const reply = await client.sendCommand(command);
  assert.equal(reply.type, "error", JSON.stringify(command));
  assert.match(reply.labelled, pattern);
}

/** Returns a new Lessons page of `client` whose text matches `pattern`. */
export const readLessonPage = (client, pattern = /./) =>
  openPage(client, "lessons", (page) => pattern.test(getPageText(page)));

export const exportAnswers = async (client, fields) =>
  readCsv((await client.sendCommand({ type: "export_answers", ...fields })).text);

export const findPlot = ({ blocks }) => blocks.find(({ kind }) => kind === "plot");

export async function startLessonClass(daemon, mode, lessonFields) {
  const room = await startClass(daemon);
  await room.teacher.runCommand({ type: "class", mode });
  await room.teacher.runCommand(makeLessonCommand(lessonFields));
  return room;
}
