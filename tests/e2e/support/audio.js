// Records a shot's messages, and renders the audio of either viewer from them, faster than real time.
import { execFileSync } from "node:child_process";
import { Client } from "../protocol/client.js";
import { ROOT } from "./daemon.js";

export const SAMPLE_RATE = 48000;
const STEP_SECONDS = 768 / SAMPLE_RATE; // As in tests/audio/render_audio.c.
const RECORD_KINDS = ["text", "binary", "action"];

/** A script is a list of `{kind, data}`: the daemon's messages, and these actions between them. */
export const makeAction = (name) => ({ kind: "action", data: Buffer.from(name) });
export const makeAdvance = (seconds) =>
  new Array(Math.round(seconds / STEP_SECONDS)).fill(makeAction("advance"));

/**
 * Fires `shotCount` times in `room` with `config`, the fields of a `config` command.
 * @returns The scripts of a viewer that joins after the impact and fetches every frame (`join`), and
 *   of the `reset` that follows; and the last shot's `result` and `constants`.
 */
export async function recordShot(url, room, config, shotCount = 1) {
  const operator = await Client.join(url, room);
  await operator.runCommand({ type: "config", ...config });
  for (let i = 0; i < shotCount; i++) {
    await operator.runCommand({ type: "reset" });
    await operator.runCommand({ type: "fire", paused: true });
    await operator.runCommand({ type: "step", seconds: 3600 });
  }

  const script = [];
  const viewer = new Client(`${url.replace("http", "ws")}/r/${room}/ws`);
  viewer.socket.on("message", (data, isBinary) =>
    script.push({ kind: isBinary ? "binary" : "text", data }),
  );
  await viewer.readThrough(({ phase }) => phase === "impact");
  const findLast = (type) => viewer.messages.findLast((message) => message.type === type);
  const { result } = findLast("state");
  const { first: count, constants } = findLast("SHOT");
  // The frames after the impact are published in real time.
  const hasLastFrame = ({ type, first, frames }) =>
    type === "FRAMES" && first + frames.length === count;
  if (!viewer.messages.some(hasLastFrame)) await viewer.waitFor(hasLastFrame);
  await viewer.runCommand({ type: "frames", first: 0, count });
  const join = script.splice(0);
  await viewer.runCommand({ type: "reset" });
  for (const client of [operator, viewer]) client.socket.close();
  return { join, reset: [...script], result, constants };
}

/** Returns `script` with every instrument but `name` silenced, by removing its layers from `hello`. */
export function isolateInstrument([helloRecord, ...rest], name) {
  const hello = JSON.parse(helloRecord.data);
  for (const instrument of hello.audio.instruments)
    if (instrument.name !== name) instrument.layers = [];
  return [{ kind: "text", data: Buffer.from(JSON.stringify(hello)) }, ...rest];
}

/** Returns the native viewer's samples for `script`, left and right interleaved. */
export function renderNativeAudio(script) {
  const records = script.flatMap(({ kind, data }) => [
    Buffer.from(Uint32Array.of(RECORD_KINDS.indexOf(kind), data.length).buffer),
    data,
  ]);
  const options = { input: Buffer.concat(records), maxBuffer: Infinity };
  const output = execFileSync(`${ROOT}build/tests/render_audio`, options);
  return new Float32Array(new Uint8Array(output).buffer);
}

/** Runs in the page. Plays `script` through the web viewer's modules, into an OfflineAudioContext. */
async function renderInPage({ script, stepSeconds, sampleRate }) {
  const names = ["session", "player", "camera", "viewer-model", "audio/sequencer"];
  const paths = [...names.map((name) => `model/${name}`), "app/audio-mixer"];
  const modules = await Promise.all(paths.map((path) => import(`/app/js/${path}.js`)));
  const { Session, Player, Camera, ViewerModel, Sequencer, AudioMixer } = Object.assign(
    {},
    ...modules,
  );
  const stepCount = script.filter(({ data }) => data === btoa("advance")).length;
  const context = new OfflineAudioContext(
    2,
    Math.round(stepCount * stepSeconds * sampleRate),
    sampleRate,
  );
  let receiveMessage;
  const session = new Session({
    open: ({ onMessage }) => (receiveMessage = onMessage),
    send: () => true,
  });
  const [player, camera] = [new Player(session), new Camera(false)];
  const model = new ViewerModel(session, player, camera, null, { getItem: () => null });
  const [sequencer, mixer] = [new Sequencer(session, player), new AudioMixer(context)];
  // Rendering is suspended at each step only so that the step can be taken.
  Object.defineProperty(context, "state", { value: "running" });
  let stepIndex = 0;
  let rendering;
  const actions = {
    async advance() {
      camera.tuning = session.hello.feel;
      const state = player.advance(stepSeconds);
      const pose = camera.advance(state, false, stepSeconds);
      sequencer.update(state, pose, stepSeconds, true);
      mixer.update([...sequencer.voices.values()], session.hello.audio.instruments);
      // Suspension is rounded up to a render quantum.
      const suspension = ++stepIndex < stepCount && context.suspend(stepIndex * stepSeconds - 1e-4);
      if (rendering) context.resume();
      else rendering = context.startRendering();
      await suspension;
    },
    start_replay: () => model.startReplay(),
    stop_replay: () => model.stopReplay(),
    cycle_mode: () => camera.cycleMode(),
    cycle_speed: () => player.replay.cycleSpeed(),
    toggle_playing: () => player.replay.togglePlaying(),
  };
  for (const { kind, data } of script) {
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    if (kind === "action") await actions[atob(data)]();
    else
      receiveMessage(kind === "text" ? JSON.parse(new TextDecoder().decode(bytes)) : bytes.buffer);
  }
  const buffer = await rendering;
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([buffer.getChannelData(0), buffer.getChannelData(1)]));
  await new Promise((resolve) => (reader.onload = resolve));
  return reader.result.split(",")[1];
}

/** As renderNativeAudio(), for the web viewer. `page` must have the daemon's origin. */
export async function renderWebAudio(page, script) {
  const encoded = await page.evaluate(renderInPage, {
    script: script.map(({ kind, data }) => ({ kind, data: data.toString("base64") })),
    stepSeconds: STEP_SECONDS,
    sampleRate: SAMPLE_RATE,
  });
  const planar = new Float32Array(new Uint8Array(Buffer.from(encoded, "base64")).buffer);
  return planar.map((_, index) => planar[(index % 2) * (planar.length / 2) + (index >> 1)]);
}
