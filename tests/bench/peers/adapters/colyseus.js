// Colyseus through its own client: a new room, and so two new WebSockets, for each game.
const { Client } = require("colyseus.js");

exports.command = ({ port }) => [process.execPath, require.resolve("../servers/colyseus"), port];

exports.open = async (port, { see, fail }) => {
  const client = new Client(`ws://127.0.0.1:${port}`);
  const rooms = [];

  function sit(seat, room) {
    rooms[seat] = room;
    room.onStateChange(({ ply, outcome }) => see(seat, { ply, myTurn: ply % 2 === seat, outcome }));
    room.onMessage("refused", () => fail(new Error("move refused")));
    room.onError((code, message) => fail(new Error(`error ${code}: ${message}`)));
    room.onLeave((code) => rooms[seat] === room && fail(new Error(`connection closed (${code})`)));
  }

  const leave = () => {
    for (const room of rooms.splice(0)) room.leave();
  };

  return {
    async newGame() {
      leave();
      sit(0, await client.create("tic-tac-toe"));
      sit(1, await client.joinById(rooms[0].roomId));
    },
    move: (seat, cell) => rooms[seat].send("mark", cell),
    close: leave,
  };
};
