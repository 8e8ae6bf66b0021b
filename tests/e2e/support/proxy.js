// A loopback TCP proxy that adds latency and jitter between a viewer and a daemon.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { sleep } from "./daemon.js";

/**
 * `connectMs` stands for TCP's handshake, and delays what a viewer sends on a new connection. All
 * connections share `bytesPerSecond`, in both directions.
 */
export async function startSlowProxy(daemonPort, options) {
  const { roundTripMs, jitterMs = 0, connectMs = 0, bytesPerSecond = Infinity } = options;
  const sockets = new Set();
  let gate = Promise.resolve();
  let openGate = () => {};
  let chunkCount = 0;
  let byteCount = 0;
  let linkIdleTime = 0; // When the link will have carried all data so far [ms].

  function forwardData(from, to, openTime) {
    let sent = Promise.resolve();
    const scheduleDelayed = (action, size = 0) => {
      const jitter = jitterMs * ((++chunkCount * 0.618) % 1);
      byteCount += size;
      linkIdleTime = Math.max(linkIdleTime, Date.now()) + (1000 * size) / bytesPerSecond;
      const dueTime = Math.max(linkIdleTime, openTime) + roundTripMs / 2 + jitter;
      sent = sent
        .then(() => sleep(dueTime - Date.now()))
        .then(() => gate)
        .then(action);
    };
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => scheduleDelayed(() => to.write(bytes), bytes.length));
    from.on("close", () => scheduleDelayed(() => to.end()));
    from.on("error", () => {}); // Either peer may close first.
  }

  const server = createServer((viewer) => {
    const daemon = connect(daemonPort, "127.0.0.1");
    forwardData(viewer, daemon, Date.now() + connectMs);
    forwardData(daemon, viewer, 0);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    getByteCount: () => byteCount,
    hold: () => (gate = new Promise((open) => (openGate = open))),
    release: () => openGate(),
    stop() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}
