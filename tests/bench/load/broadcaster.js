// A minimal Node ws baseline that sends each client `rate` messages a second, of `frames` frames
// each.
import { WebSocketServer } from "ws";

const [rate, frames] = process.argv.slice(2).map(Number);
const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () =>
  console.log(server.address().port),
);

function broadcastFrames(start, messageIndex) {
  const message = Buffer.alloc(20 + 160 * frames);
  for (const [i, word] of [1, 1, (messageIndex * 120) / rate, 1, 160 * frames].entries())
    message.writeUInt32LE(word, 4 * i);
  for (const viewer of server.clients) viewer.send(message);
  setTimeout(
    broadcastFrames,
    start + (1000 * (messageIndex + 1)) / rate - performance.now(),
    start,
    messageIndex + 1,
  );
}

server.on("connection", (viewer) => {
  viewer.on("error", () => {});
  viewer.on("message", () => broadcastFrames(performance.now(), 0));
  viewer.send("{}");
  viewer.send("{}");
});
