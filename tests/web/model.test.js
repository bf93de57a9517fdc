import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseLanguage } from "../../client/web/i18n.js";
import { Model } from "../../client/web/model.js";
import { cellName, clockText } from "../../client/web/words.js";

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
};
const first = { ...start, event: "move", ply: 1, seq: 1, turn: "o", board: ["...", ".x.", "..."], last: [2, 2] };

function after(...states) {
  const model = new Model();
  for (const state of states) model.takeState(state, 1000);
  return model;
}

test("a move shows at once, and stays pending only until the game moves on", () => {
  const model = after(start);
  model.pending = { cell: [2, 2], seq: 0 };
  model.takeState({ ...start, event: "resume" }, 0);
  assert.deepEqual([model.position().board, model.canMove], [first.board, false]);
  model.takeState(first, 0);
  model.takeState({ ...first, event: "look" }, 0);
  assert.deepEqual([model.pending, model.moves, model.needsRecord], [undefined, [[2, 2]], false]);
});

test("a move that was taken back and played elsewhere unseen needs the record", () => {
  const model = after(start, first, { ...first, seq: 3, last: [1, 1] });
  model.takeRecord({ game: "a", seq: 1, moves: [[2, 2]] });
  assert.ok(model.needsRecord);
  model.takeRecord({ game: "a", seq: 3, moves: [[1, 1]] });
  assert.deepEqual([model.moves, model.needsRecord], [[[1, 1]], false]);
});

test("looking back ends at a player's turn, but not for a watcher", () => {
  for (const [you, ply] of [
    ["x", 2],
    [null, 0],
  ]) {
    const model = after({ ...start, you }, { ...first, you });
    model.view(-5);
    assert.deepEqual(model.position().board, start.board);
    model.takeState({ ...first, you, ply: 2, seq: 2, turn: "x" }, 0);
    assert.equal(model.ply, ply);
  }
});

test("only the clock of the side to move runs, and not while the server is silent", () => {
  const model = after({ ...start, clock: { x: 9000, o: 8000 } });
  assert.deepEqual([model.timeLeft("x", 3500), model.timeLeft("o", 3500), model.timeLeft("x", 99999)], [6500, 8000, 0]);
  model.haltedAt = 2000;
  assert.equal(model.timeLeft("x", 99999), 8000);
});

test("the score counts each game once, whichever colour the player had", () => {
  const won = { ...start, status: "over", result: { winner: "x", reason: "line" } };
  const drawn = { ...won, game: "b", you: "o", result: { winner: null, reason: "full" } };
  assert.deepEqual(after(won, won, drawn, drawn).score(), { own: 1.5, other: 0.5 });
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
