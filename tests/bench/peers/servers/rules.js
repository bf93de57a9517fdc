// Tic-tac-toe rules for both Node servers. A board is 9 cells: 0 if empty, else seat + 1.
const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];

exports.emptyBoard = () => Array(9).fill(0);

exports.isFree = (board, cell) => Number.isInteger(cell) && cell >= 0 && cell < 9 && board[cell] === 0;

// 'x', 'o', 'draw', or '' while the game goes on.
exports.outcome = (board) => {
  const won = LINES.find(([a, b, c]) => board[a] !== 0 && board[a] === board[b] && board[a] === board[c]);
  if (won) return board[won[0]] === 1 ? "x" : "o";
  return board.includes(0) ? "" : "draw";
};
