// The boardgame.io game definition, which its server and its clients both load.
const { INVALID_MOVE } = require("boardgame.io/core");
const rules = require("./rules");

function mark({ G, playerID }, cell) {
  if (!rules.isFree(G.board, cell)) return INVALID_MOVE;
  G.board[cell] = Number(playerID) + 1;
}

module.exports = {
  name: "tic-tac-toe",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup: () => ({ board: rules.emptyBoard() }),
  turn: { minMoves: 1, maxMoves: 1 },
  // No optimistic update: every position a client shows has come from the server.
  moves: { mark: { move: mark, client: false } },
  endIf: ({ G }) => rules.outcome(G.board) || undefined,
};
