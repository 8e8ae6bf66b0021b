// Runs a WebAssembly program whose only system call is to write its output.
import { readFileSync } from "node:fs";

const syscalls = {
  fd_write(descriptor, iovecs, count, sizePointer) {
    const memory = new Uint32Array(exports.memory.buffer);
    memory[sizePointer / 4] = 0;
    for (let iovec = iovecs / 4; iovec < iovecs / 4 + 2 * count; iovec += 2) {
      process.stdout.write(
        Buffer.from(new Uint8Array(exports.memory.buffer, memory[iovec], memory[iovec + 1])),
      );
      memory[sizePointer / 4] += memory[iovec + 1];
    }
    return 0;
  },
  proc_exit: (status) => process.exit(status),
};
const NOT_SUPPORTED = 58;
const imports = new Proxy(syscalls, { get: (_, name) => syscalls[name] ?? (() => NOT_SUPPORTED) });
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {
  wasi_snapshot_preview1: imports,
});
const { exports } = instance;
exports._start();
