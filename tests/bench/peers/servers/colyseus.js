// Tic-tac-toe on Colyseus, one room per game, in memory. Usage: node colyseus.js PORT
const { Room, Server } = require("@colyseus/core");
const { ArraySchema, schema } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const rules = require("./rules");

const State = schema({ board: ["uint8"], ply: "uint8", outcome: "string" });

class TicTacToe extends Room {
  maxClients = 2;
  patchRate = null; // No patch timer: a patch goes out after each move.
  seats = [];

  onCreate() {
    this.state = new State().assign({ board: new ArraySchema(...rules.emptyBoard()), ply: 0, outcome: "" });
    this.broadcastPatch(); // Or the first move's patch would repeat the setup on top of the full state.
    this.onMessage("mark", (client, cell) => this.mark(client, cell));
  }

  onJoin(client) {
    this.seats.push(client.sessionId);
    if (this.seats.length === 2) this.lock();
  }

  mark(client, cell) {
    const { state, seats } = this;
    const seat = state.ply % 2;
    const mayMove = seats.length === 2 && !state.outcome && seats[seat] === client.sessionId;
    if (!mayMove || !rules.isFree(state.board, cell)) return client.send("refused");
    state.board[cell] = seat + 1;
    state.ply += 1;
    state.outcome = rules.outcome(state.board);
    this.broadcastPatch();
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("tic-tac-toe", TicTacToe);
server.listen(Number(process.argv[2]), "127.0.0.1");
