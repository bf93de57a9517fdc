import assert from "node:assert/strict";
import { test } from "node:test";
import { FileParts } from "../../client/web/state/file_parts.js";
import { Game } from "../../client/web/state/game.js";
import { chooseLanguage } from "../../client/web/ui/i18n.js";
import { cellName, clockText } from "../../client/web/ui/words.js";

const rules = { rows: 3, cols: 3, k: 3, variant: "freestyle" };
const start = {
  game: "a",
  event: "start",
  status: "playing",
  rules,
  ply: 0,
  seq: 0,
  you: "x",
  turn: "x",
  board: ["...", "...", "..."],
  last: null,
  actions: ["move"],
};
const first = { ...start, event: "move", ply: 1, seq: 1, turn: "o", board: ["...", ".x.", "..."], last: [2, 2] };

function after(...states) {
  const game = new Game(states[0], 1000);
  for (const state of states) game.takeState(state, 1000);
  return game;
}

test("a move shows at once, and stays pending only until the game moves on", () => {
  const game = after(start);
  game.pending = { cell: [2, 2], seq: 0 };
  game.takeState({ ...start, event: "resume" }, 0);
  assert.deepEqual([game.position().board, game.canMove], [first.board, false]);
  game.takeState(first, 0);
  game.takeState({ ...first, event: "look" }, 0);
  assert.deepEqual([game.pending, game.moves, game.needsRecord], [undefined, [[2, 2]], false]);
});

test("a move that was taken back and played elsewhere unseen needs the record", () => {
  const game = after(start, first, { ...first, seq: 3, last: [1, 1] });
  game.takeRecord({ game: "a", seq: 1, moves: [[2, 2]] });
  assert.ok(game.needsRecord);
  game.takeRecord({ game: "a", seq: 3, moves: [[1, 1]] });
  assert.deepEqual([game.moves, game.needsRecord], [[[1, 1]], false]);
});

test("looking back ends at a player's turn, but not for a watcher", () => {
  for (const [you, ply] of [
    ["x", 2],
    [null, 0],
  ]) {
    const game = after({ ...start, you }, { ...first, you });
    game.view(-5);
    assert.deepEqual(game.position().board, start.board);
    game.takeState({ ...first, you, ply: 2, seq: 2, turn: "x" }, 0);
    assert.equal(game.ply, ply);
  }
});

test("only the clock of the side to move runs, and not while the server is paused", () => {
  const game = after({ ...start, clock: { x: 9000, o: 8000 } });
  assert.deepEqual([game.timeLeft("x", 3500), game.timeLeft("o", 3500), game.timeLeft("x", 99999)], [6500, 8000, 0]);
  game.haltedAt = 2000;
  assert.equal(game.timeLeft("x", 99999), 8000);
});

test("a replay within a series has the score as it stood after that game", () => {
  const won = { ...start, status: "over", you: null, turn: null, result: { winner: "o", reason: "line" } };
  assert.deepEqual(new Game(won, 0, { side: "o", score: { own: 0.5, other: 1.5 } }).score(), { own: 1.5, other: 1.5 });
});

test("a list with one cell on each line stays one game", async () => {
  const file = new FileParts(new Blob(["h8\r\ni9\r\n".repeat(60)]));
  await file.scan();
  assert.equal(file.parts.length, 1);
});

test("a large file is cut only between games, and nothing of it is left out", async () => {
  const padding = "x".repeat(5000);
  const games = [
    `(;C[\\]) ${padding}];B[hh](;W[aa])(;W[bb]))\n`,
    `(;C[${padding} see [1] :) ok];B[hh])\n`,
    `(;B[hh]C[${padding}é\\])\n`,
    `{"name":"\\"}${padding}"}\n`,
    `Piskvorky 15x15\r\n${padding}\r\n`,
    `1. h8 ${padding}\n2. j7\n`,
  ];
  for (const one of games) {
    const file = new FileParts(new Blob([one.repeat(250)]));
    await file.scan();
    const parts = await Promise.all(file.parts.map(async (_, index) => (await file.body(index)).text()));
    assert.equal(file.total, 250);
    assert.equal(parts.join("").trim(), one.repeat(250).trim());
    assert.ok(parts.every((part) => part.length <= 262144 && part.replaceAll(one.trim(), "").trim() === ""));
  }
});

test("clocks, cells and languages have their names", () => {
  assert.deepEqual([19990, 61000, 3600000].map(clockText), ["0:19.9", "1:01", "1:00:00"]);
  assert.equal(cellName({ rows: 15 }, [1, 9]), "i15");
  assert.deepEqual([["zh-HK"], ["fr", "zh"], ["en", "zh"], ["zh-Hans-HK"]].map(chooseLanguage), [
    "zh_TW",
    "zh_CN",
    "en",
    "zh_CN",
  ]);
});
