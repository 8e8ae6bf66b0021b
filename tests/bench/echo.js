// A baseline server that replies to each message with a binary and a text message of the sizes in
// argv.
import { WebSocketServer } from "ws";

const [binary, text] = process.argv.slice(2).map((size) => Buffer.alloc(Number(size), " "));
const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () =>
  process.send(server.address().port),
);
server.on("connection", (socket) =>
  socket.on("message", () => {
    socket.send(binary);
    socket.send(text, { binary: false });
  }),
);
