// Wraps the WebAssembly exports of simd/offline/exports.c, converting arguments and results.
/** @import {Command, Message} from "../proto/messages.js" */

const PayloadType = { NONE: 0, TEXT: 1, BINARY: 2 };

const getTime = () => (performance.timeOrigin + performance.now()) / 1000;

/**
 * @param {ArrayBuffer} module
 * @param {WebAssembly.ModuleImports} page The functions that simd/offline/browser_platform.h imports.
 */
async function instantiateModule(module, page) {
  // The C library imports a few WASI calls, which the room never makes.
  const makeStub = (/** @type {string | symbol} */ name) => () => {
    throw new Error(`The room called ${String(name)}.`);
  };
  const wasi_snapshot_preview1 = new Proxy({}, { get: (_, name) => makeStub(name) });
  return (await WebAssembly.instantiate(module, { page, wasi_snapshot_preview1 })).instance;
}

/**
 * @param {ArrayBuffer} module The bytes of room.wasm.
 * @param {(batch: import("./offline-store.js").WriteBatch) => boolean} saveBatch
 */
export async function loadRoom(module, saveBatch) {
  /** @type {(address: number, size: number) => boolean} */
  const storeChanges = (address, size) =>
    saveBatch(JSON.parse(new TextDecoder().decode(new Uint8Array(memory.buffer, address, size))));
  const { exports } = await instantiateModule(module, { storeChanges });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const wasm = /** @type {Record<string, (...values: number[]) => number>} */ (exports);
  wasm._initialize();

  /** @param {string} text */
  function writeInput(text) {
    const bytes = new TextEncoder().encode(text);
    const address = wasm.allocateInput(bytes.length);
    new Uint8Array(memory.buffer).set(bytes, address);
  }
  const readOutput = () =>
    memory.buffer.slice(wasm.getOutput(), wasm.getOutput() + wasm.getOutputSize());
  const readOutputText = () => new TextDecoder().decode(readOutput());

  return {
    advancePlayback: () => Boolean(wasm.advancePlayback(getTime())),
    runJobSlice: () => Boolean(wasm.runJobSlice(getTime())),
    canReceiveCommand: () => Boolean(wasm.canReceiveCommand()),
    hasJobs: () => Boolean(wasm.hasJobs()),
    openRoom(/** @type {string} */ documents) {
      writeInput(documents);
      return Boolean(wasm.openRoom());
    },
    replaceLog(/** @type {{number: number}[]} */ rows) {
      writeInput(JSON.stringify(rows));
      wasm.replaceLog(rows.at(-1)?.number ?? 0);
    },
    receiveCommand(/** @type {Command} */ command) {
      writeInput(JSON.stringify(command));
      wasm.receiveCommand(getTime());
    },
    executeRequest(/** @type {Command} */ command, isLocalized = false) {
      writeInput(JSON.stringify(command));
      wasm.executeRequest(getTime(), Number(isLocalized));
      return readOutput();
    },
    /** @returns {Message | ArrayBuffer | null} */
    readNextMessage() {
      const payloadType = wasm.writeNextMessage();
      if (payloadType === PayloadType.NONE) return null;
      return payloadType === PayloadType.TEXT ? JSON.parse(readOutputText()) : readOutput();
    },
    getLanguage(/** @type {string} */ tags) {
      writeInput(tags);
      wasm.getLanguage();
      return JSON.parse(readOutputText());
    },
    encodeScene() {
      wasm.encodeScene();
      return readOutput();
    },
  };
}
