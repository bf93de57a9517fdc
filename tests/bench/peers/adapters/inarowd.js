// inarowd: play and join on two connections, which are kept from game to game.
const lines = require("./lines");

exports.command = ({ port, dataDir, inarowd }) => [
  inarowd,
  "--config",
  "/dev/null",
  "--listen",
  `127.0.0.1:${port}`,
  "--data-dir",
  dataDir,
];

function outcomeOf({ status, result }) {
  if (status !== "over") return "";
  return result?.winner === null && result.reason === "full" ? "draw" : JSON.stringify(result ?? "no result");
}

exports.open = async (port, { see, fail }, transport = lines) => {
  let game = null;

  function receive(seat, message) {
    if (message.type === "error") {
      fail(new Error(`server said ${JSON.stringify(message)}`));
    } else if (message.type === "waiting") {
      game = message.game;
      players[1].send({ type: "join", game });
    } else if (message.type === "state" && message.game === game) {
      see(seat, { ply: message.ply, myTurn: message.turn === message.you, outcome: outcomeOf(message) });
    }
  }

  async function connect(seat) {
    let welcome;
    const welcomed = new Promise((resolve) => {
      welcome = resolve;
    });
    const player = await transport.connect(port, (m) => (m.type === "welcome" ? welcome() : receive(seat, m)), fail);
    await welcomed;
    return player;
  }

  const players = [await connect(0), await connect(1)];
  return {
    newGame: async () => players[0].send({ type: "play", opponent: "friend" }),
    move: (seat, cell) => players[seat].send({ type: "move", row: Math.floor(cell / 3) + 1, col: (cell % 3) + 1 }),
    close: () => {
      for (const player of players) player.close();
    },
  };
};
