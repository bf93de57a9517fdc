// A loopback TCP connection that carries one JSON value per line.
const { once } = require("node:events");
const net = require("node:net");

const MAX_LINE = 65536;

exports.connect = async (port, onMessage, fail) => {
  const socket = net.connect({ host: "127.0.0.1", port, noDelay: true }).setEncoding("utf8");
  let partial = "";
  socket.on("data", (text) => {
    const lines = (partial + text).split("\n");
    partial = lines.pop();
    try {
      if (partial.length > MAX_LINE) throw new Error("line too long");
      for (const line of lines) onMessage(JSON.parse(line));
    } catch (error) {
      fail(error);
    }
  });
  socket.on("error", fail);
  socket.on("close", () => fail(new Error("connection closed")));
  await once(socket, "connect");
  return {
    send: (message) => socket.write(`${JSON.stringify(message)}\n`),
    close: () => socket.destroy(),
  };
};
