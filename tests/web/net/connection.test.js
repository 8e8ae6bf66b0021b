// Silence detection and command expiry, with a mock WebSocket and mock timers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { TokenStore } from "../../../web-viewer/js/app/token-store.js";
import { reportDroppedCommands } from "../../../web-viewer/js/model/commands.js";
import { Connection } from "../../../web-viewer/js/net/connection.js";
import { Edits } from "../../../web-viewer/js/model/edits.js";
import { Session } from "../../../web-viewer/js/model/session.js";
import { installMockClock } from "../mock-clock.js";

const DAEMON_START_TIME = 7000; // The daemon's clock when Date.now() is 0 [s].
const getDaemonTime = () => DAEMON_START_TIME + Date.now() / 1000;

/** Opens a session whose first socket has delivered its hello. */
function openSession(t) {
  const advanceClock = installMockClock(t);
  const sockets = [];
  const requests = [];
  const notices = [];
  class MockSocket {
    static OPEN = 1;
    readyState = 0;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send = (text) => this.sent.push(JSON.parse(text));
    close = () => (this.readyState = 2);
    deliverMessage = (message) => this.onmessage?.({ data: JSON.stringify(message) });
    sendReply = ({ id }) => this.deliverMessage({ type: "done", id, clock: getDaemonTime() });
    sendHello(clock = getDaemonTime()) {
      this.readyState = MockSocket.OPEN;
      const parameters = [{ key: "pin_angle", label: "Pin angle" }];
      this.deliverMessage({ type: "hello", protocol: 1, moved: false, clock, parameters });
    }
  }
  Object.assign(globalThis, {
    WebSocket: MockSocket,
    XMLHttpRequest: class {
      responseText = '{"type":"state","seq":1}';
      open() {}
      send = (text) => requests.push(JSON.parse(text));
    },
    location: { origin: "http://localhost", pathname: "/r/home", hash: "" },
    addEventListener() {},
  });
  const session = new Session(
    new Connection(
      () => new TokenStore(),
      () => "metric",
    ),
  );
  reportDroppedCommands(session, (text) => notices.push(text));
  sockets[0].sendHello();
  const advanceSeconds = (seconds) => {
    for (let second = 0; second < seconds; second++) advanceClock(1000);
  };
  return { session, sockets, socket: sockets[0], requests, notices, advanceSeconds };
}

test("a silent socket is reported and replaced within 10 s, and its commands are not resent", async (t) => {
  const { session, sockets, socket, notices, advanceSeconds } = openSession(t);
  const replies = [
    session.send({ type: "config", values: { pin_angle: -30 } }),
    session.send({ type: "fire" }),
  ];
  advanceSeconds(9);
  assert.equal(session.status, "lost");
  assert.equal(sockets.length, 2);
  assert.deepEqual(
    (await Promise.all(replies)).map(({ code }) => code),
    ["offline", "offline"],
  );
  assert.equal(
    notices.at(-1),
    "The connection was lost. Not confirmed, and not sent again: Pin angle, Fire.",
  );

  socket.deliverMessage({ type: "state", seq: 5 });
  assert.equal(session.state, null, "a message from the abandoned socket is ignored");
  advanceSeconds(4);
  await session.send({ type: "undo" });
  assert.equal(notices.at(-1), "There is no connection to the server. Not done: Undo.");
  sockets[1].sendHello();
  assert.equal(session.status, "open");
  assert.deepEqual(sockets[1].sent, []);
});

test("a gzipped message is delivered before the messages and the close that follow it", async (t) => {
  const { session, socket } = openSession(t);
  const events = [];
  session.addEventListener("state", () => events.push([session.state.seq, session.status]));
  socket.onmessage({ data: new Uint8Array(gzipSync('{"type":"state","seq":1}')).buffer });
  socket.deliverMessage({ type: "state", seq: 2 });
  socket.onclose({ code: 1001, reason: "" });
  while (session.status === "open") await setImmediate();
  assert.deepEqual(events, [
    [1, "open"],
    [2, "open"],
  ]);
});

test("an idle socket stays open while it answers pings, or delivers anything else", (t) => {
  const { session, sockets, socket, advanceSeconds } = openSession(t);
  for (let round = 0; round < 10; round++) {
    advanceSeconds(8);
    assert.equal(socket.sent.at(-1).type, "ping");
    if (round < 5) socket.sendReply(socket.sent.at(-1));
    else socket.deliverMessage({ type: "state", seq: round });
  }
  assert.deepEqual([session.status, sockets.length], ["open", 1]);
});

test("time without timer ticks, as in a background tab or system sleep, is not silence", (t) => {
  const { session, sockets, advanceSeconds } = openSession(t);
  advanceSeconds(4); // A ping is now unanswered.
  t.mock.method(Date, "now", () => 3_600_000);
  advanceSeconds(1);
  assert.deepEqual([session.status, sockets.length], ["open", 1]);
});

test("a message that takes longer than the timeout arrives on the next socket", (t) => {
  const { session, sockets, advanceSeconds } = openSession(t);
  advanceSeconds(9);
  sockets[1].sendHello();
  advanceSeconds(15);
  assert.deepEqual([session.status, sockets.length], ["lost", 2]);
  sockets[1].deliverMessage({ type: "state", seq: 1 });
  assert.equal(session.status, "open");

  for (let seq = 2; seq < 100; seq++) {
    advanceSeconds(1);
    sockets[1].deliverMessage({ type: "state", seq });
  }
  advanceSeconds(9);
  assert.equal(sockets.length, 3, "the timeout is back to normal after a healthy period");
});

test("a change expires 5 s after it is given, and Fire no later than a change before it", (t) => {
  const { session, socket, advanceSeconds } = openSession(t);
  advanceSeconds(1);
  session.send({ type: "config", preset: "desk" });
  advanceSeconds(2);
  for (const type of ["view", "repair", "fire"]) session.send({ type });
  assert.deepEqual(
    socket.sent.map(({ expires }) => expires),
    [7006, undefined, 7008, 7006],
  );
});

test("the clock estimate recovers from a late hello, a late reply and a step of the local clock", (t) => {
  const { session, socket, advanceSeconds } = openSession(t);
  const getExpiry = () => {
    session.send({ type: "repair" });
    return socket.sent.at(-1).expires;
  };
  socket.sendHello(getDaemonTime() - 20);
  getExpiry();
  socket.sendReply(socket.sent.at(-1));
  assert.equal(getExpiry(), 7005);

  const lateReply = { type: "done", id: socket.sent.at(-1).id, clock: getDaemonTime() };
  advanceSeconds(3);
  socket.deliverMessage(lateReply);
  assert.equal(getExpiry(), 7008);

  t.mock.method(Date, "now", () => 3_600_000);
  getExpiry();
  socket.deliverMessage({ type: "done", id: socket.sent.at(-1).id, clock: 7003 });
  assert.equal(getExpiry(), 7008);
});

test("a slider value that was queued during a stall is dropped, and the user is told", async (t) => {
  const { session, socket, notices, advanceSeconds } = openSession(t);
  const edits = new Edits(session, () => {});
  edits.setFromSlider("pin_angle", -30);
  edits.setFromSlider("pin_angle", -31);
  advanceSeconds(7);
  socket.sendReply(socket.sent[0]);
  await setImmediate();
  const sentValues = socket.sent
    .filter(({ type }) => type === "config")
    .map(({ values }) => values);
  assert.deepEqual(sentValues, [{ pin_angle: -30 }]);
  assert.deepEqual(notices, ["The connection was too slow. Not done: Pin angle."]);
});

test("the script API's request expires, and is not made on a silent connection", (t) => {
  const { session, requests, advanceSeconds } = openSession(t);
  session.sendSync({ type: "fire" });
  advanceSeconds(9);
  assert.throws(() => session.sendSync({ type: "reset" }), { code: "offline" });
  assert.deepEqual(requests, [{ type: "fire", expires: 7005 }]);
});
