// Runs the traces of tests/traces, whose README.md gives the format, on the web viewer's model.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Sequencer } from "../../../web-viewer/js/model/audio/sequencer.js";
import { Camera } from "../../../web-viewer/js/model/camera.js";
import { Player } from "../../../web-viewer/js/model/player.js";
import { Session } from "../../../web-viewer/js/model/session.js";
import { ViewerModel } from "../../../web-viewer/js/model/viewer-model.js";
import {
  Channel,
  FRAME_FLOATS,
  FRAME_RATE,
  PacketKind,
  readVec3,
} from "../../../web-viewer/js/proto/wire.js";

const CONSTANT_FLOATS = 52;
const TOLERANCE = 1e-3;

const readTraceFile = (name) =>
  JSON.parse(readFileSync(new URL(`../../traces/${name}.json`, import.meta.url), "utf8"));
const fixture = readTraceFile("fixture");

/** Returns `floatCount` floats, with each value of `fields` at its offset in the fixture. */
function makeRecord(floatCount, fields) {
  const record = new Array(floatCount).fill(0);
  for (const [name, value] of Object.entries(fields)) {
    for (const [index, float] of [value].flat().entries())
      record[fixture.offsets[name] + index] = float;
  }
  return record;
}

function makeFrames({ start, slope }, first, count) {
  const [starts, slopes] = [start, slope].map((fields) => makeRecord(FRAME_FLOATS, fields));
  return Array.from({ length: count }, (_, index) =>
    starts.map((value, channel) => value + (first + index) * slopes[channel]),
  ).flat();
}

/** Returns the 16 words of a treb_audio_cue. */
function makeCue({ instrument, time, position, gain, detune = 0 }) {
  const tags = BigInt((detune << 16) | (instrument << 8) | 0x41);
  return [...position, time, ...new Array(9).fill(0), gain, 0, tags];
}

/** Encodes a binary message. Each of `sections` is an array of floats, with BigInts for integers. */
function encodePacket(kind, shot, first, sections) {
  const header = [kind, shot, first, sections.length, ...sections.map(({ length }) => 4 * length)];
  const words = [...header.map(BigInt), ...sections.flat()];
  const view = new DataView(new ArrayBuffer(4 * words.length));
  for (const [index, word] of words.entries())
    view[typeof word === "bigint" ? "setInt32" : "setFloat32"](4 * index, Number(word), true);
  return view.buffer;
}

/** Returns the handler of each `do`, and a function that returns the value of each `expect` key. */
function createViewer(reducedMotion) {
  const requests = [];
  let receiveMessage;
  const session = new Session({
    open: ({ onMessage }) => (receiveMessage = onMessage),
    send: ({ first, count }) => requests.push(first, count) > 0,
  });
  const player = new Player(session);
  const camera = Object.assign(new Camera(reducedMotion), { tuning: fixture.feel });
  const model = new ViewerModel(session, player, camera, null, { getItem: () => null });
  const sequencer = new Sequencer(session, player);
  const startedVoices = new Set();
  let renderState;
  let latestShot = 0;
  let seq = 0;

  const receiveModel = (
    kind,
    shot,
    frameCount,
    { constants: overrides, cues = [], linkage },
    frames,
  ) => {
    const parts = linkage ? [...linkage, ...new Array(11).fill(0), 1n] : cues.flatMap(makeCue);
    const constants = makeRecord(CONSTANT_FLOATS, { ...fixture.constants, ...overrides, shot });
    receiveMessage(encodePacket(kind, shot, frameCount, [constants, frames, [], parts]));
  };
  const handlers = {
    state: ({ phase, shot, paused_tick: tick }) =>
      receiveMessage({ type: "state", seq: ++seq, phase, shot, paused: tick !== undefined, tick }),
    design: (step) =>
      receiveModel(
        PacketKind.DESIGN,
        0,
        0,
        step,
        makeFrames(fixture.reload, 0, fixture.reload.count),
      ),
    shot: ({ shot, ...step }) => {
      latestShot = shot;
      receiveModel(
        PacketKind.SHOT,
        shot,
        fixture.flight.count,
        step,
        makeFrames(fixture.flight, 0, 1),
      );
    },
    frames: ({ first, count }) => {
      const frames = makeFrames(fixture.flight, first, count);
      receiveMessage(encodePacket(PacketKind.FRAMES, latestShot, first, [frames]));
    },
    advance: ({ seconds }) => {
      renderState = player.advance(seconds);
      const pose = camera.advance(renderState, player.replay?.isCloseUp ?? false, seconds);
      sequencer.update(renderState, pose, seconds, true);
      for (const voice of sequencer.voices.values()) startedVoices.add(voice);
    },
    orbit: ({ x, y }) => camera.orbit(x, y),
    zoom: ({ notches }) => camera.zoomBy(Math.exp(notches * fixture.feel.zoom_per_notch)),
    set_overview: ({ enabled }) => camera.setOverview(enabled),
    cycle_mode: () => camera.cycleMode(),
    start_replay: () => model.startReplay(),
    stop_replay: () => model.stopReplay(),
    seek: ({ position }) => player.replay.seek(position),
    toggle_playing: () => player.replay.togglePlaying(),
    cycle_speed: () => player.replay.cycleSpeed(),
    toggle_close_up: () => player.replay.toggleCloseUp(),
  };
  const getOutputs = () => ({
    tick: renderState?.frame[Channel.TIME] * FRAME_RATE,
    beam_angle: renderState?.frame[Channel.BEAM_ANGLE],
    weight_x: renderState?.frame[Channel.WEIGHT],
    stone: renderState && readVec3(renderState.frame, Channel.STONE),
    is_fired: renderState?.isFired,
    is_released: renderState?.isReleased,
    time_since_end: renderState?.timeSinceEnd,
    mode: camera.mode,
    eye: camera.pose?.eye,
    target: camera.pose?.target,
    half_width: camera.pose?.halfWidth,
    half_height: camera.pose?.halfHeight,
    is_replaying: player.replay !== null,
    position: player.replay?.position,
    speed: player.replay?.speed,
    is_playing: player.replay?.isPlaying,
    is_close_up: player.replay?.isCloseUp,
    requests,
    voice_count: sequencer.voices.size,
    start_count: startedVoices.size,
    ...sequencer.voices.get(0),
    fades_in: sequencer.voices.get(0)?.fadesIn,
  });

  receiveMessage({
    type: "hello",
    protocol: 1,
    clock: null,
    feel: fixture.feel,
    audio: fixture.audio,
  });
  handlers.design({});
  handlers.state({ phase: "loaded", shot: 0 });
  return { handlers, getOutputs };
}

function isMatch(actual, expected) {
  if (typeof expected === "number") return Math.abs(actual - expected) <= TOLERANCE;
  if (!Array.isArray(expected)) return actual === expected;
  return (
    actual?.length === expected.length &&
    expected.every((value, index) => isMatch(actual[index], value))
  );
}

const traces = ["camera", "player", "replay", "audio"].flatMap(readTraceFile);
for (const { name, reduced_motion = false, steps } of traces) {
  test(name, () => {
    const { handlers, getOutputs } = createViewer(reduced_motion);
    for (const [index, step] of steps.entries()) {
      handlers[step.do](step);
      for (const [key, expected] of Object.entries(step.expect ?? {})) {
        const actual = getOutputs()[key];
        assert.ok(
          isMatch(actual, expected),
          `step ${index}: ${key} is ${actual}, expected ${expected}`,
        );
      }
    }
  });
}
