// A loopback WebSocket that carries one JSON value per message.
const { once } = require("node:events");
const WebSocket = require("ws");

exports.connect = async (port, onMessage, fail) => {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`);
  socket.on("message", (text) => onMessage(JSON.parse(text)));
  socket.on("error", fail);
  socket.on("close", () => fail(new Error("connection closed")));
  await once(socket, "open");
  return { send: (message) => socket.send(JSON.stringify(message)), close: () => socket.terminate() };
};
