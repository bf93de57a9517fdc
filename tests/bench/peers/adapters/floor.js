// The bare relay. It has no rules, so a game is nine lines received by each player.
const path = require("node:path");
const lines = require("./lines");

exports.command = ({ port }) => [path.join(__dirname, "../floor"), port];

// The relay pairs consecutive connections, so pairs must connect one after another.
let lastPair = Promise.resolve();

exports.open = async (port, { see, fail }) => {
  const plies = [0, 0];
  const show = (seat, ply) => {
    plies[seat] = ply;
    see(seat, { ply, myTurn: ply % 2 === seat, outcome: ply === 9 ? "draw" : "" });
  };
  const connect = (seat) => lines.connect(port, () => show(seat, plies[seat] + 1), fail);
  lastPair = lastPair.then(async () => [await connect(0), await connect(1)]);
  const players = await lastPair;

  return {
    newGame: async () => {
      for (const seat of players.keys()) show(seat, 0);
    },
    move: (seat, cell) => players[seat].send({ type: "move", row: Math.floor(cell / 3) + 1, col: (cell % 3) + 1 }),
    close: () => {
      for (const player of players) player.close();
    },
  };
};
