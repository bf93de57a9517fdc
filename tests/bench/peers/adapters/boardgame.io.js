// boardgame.io through its own client: create and join in the lobby, keeping the two sockets.
const { Client, LobbyClient } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const game = require("../servers/boardgame-game");

exports.command = ({ port }) => [process.execPath, require.resolve("../servers/boardgame"), port];

exports.open = async (port, { see, fail }) => {
  const server = `http://127.0.0.1:${port}`;
  const lobby = new LobbyClient({ server });
  const socketOpts = { transports: ["websocket"], forceNew: true, reconnection: false };
  const clients = [];

  function connect(seat, identity) {
    const client = Client({ game, ...identity, multiplayer: SocketIO({ server, socketOpts }), debug: false });
    client.subscribe((state) => {
      if (!state) return;
      const ply = state.G.board.filter(Boolean).length;
      see(seat, { ply, myTurn: state.isActive, outcome: state.ctx.gameover ?? "" });
    });
    client.start();
    client.transport.socket.on("connect_error", fail).on("disconnect", (why) => fail(new Error(why)));
    return client;
  }

  async function join(seat, matchID) {
    const playerID = String(seat);
    const { playerCredentials } = await lobby.joinMatch(game.name, matchID, { playerID, playerName: playerID });
    if (clients[seat]) {
      clients[seat].updateMatchID(matchID);
      clients[seat].updateCredentials(playerCredentials);
    } else {
      clients[seat] = connect(seat, { matchID, playerID, credentials: playerCredentials });
    }
  }

  return {
    async newGame() {
      const { matchID } = await lobby.createMatch(game.name, { numPlayers: 2 });
      await join(0, matchID);
      await join(1, matchID);
    },
    move: (seat, cell) => clients[seat].moves.mark(cell),
    close: () => {
      for (const client of clients) client.stop();
    },
  };
};
