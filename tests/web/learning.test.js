// Levels, reviews, puzzles and the analysis board.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { audit, click, options, PHONE, press, program, see, startServer, stones, visit } from "./harness.js";

const nameOf = ([row, col]) => String.fromCharCode(96 + col) + (16 - row);
const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();

test("a puzzle can be missed, tried again with hints, reloaded, and shown", options, async (t) => {
  const server = await startServer(t);
  const page = await visit(server, server.url, { viewport: PHONE.viewport });
  await audit(page, "phone-home");
  await follow(page, "Solve puzzles");
  await see(page, "to move and win");
  await page.goto(`${server.url}?puzzle=2`);
  await see(page, "Puzzle 2");
  await audit(page, "phone-puzzle");
  await click(page, "a1");
  await see(page, "does not win in time");
  await press(page, "Try again");
  await see(page, "to move and win");
  await server.stop("SIGKILL");
  await see(page, "No connection");
  await server.start();
  await page.getByText("No connection").waitFor({ state: "hidden" });
  await page.reload();
  const moves = Number(/in (\d+) moves/.exec(await page.getByText("Force five in a row").textContent())[1]);
  for (let left = moves; left > 0; left--) {
    await see(page, left > 1 ? `in a row in ${left} moves` : "Make five in a row");
    await press(page, "Hint");
    await click(page, /Hint: (\w+)/.exec(await page.getByText("Hint: ").textContent())[1]);
    await see(page, left > 1 ? "Right. Go on." : "Solved!");
  }
  await press(page, "Next puzzle");
  await see(page, "difficulty 1 of 5");
  await press(page, "Solution");
  await see(page, "made a line");
  await audit(page, "phone-solution");
});

test("a lost game leads through its review to a puzzle, and a won one to the next level", options, async (t) => {
  const server = await startServer(t);
  const page = await visit(server, server.url);
  await press(page, "Paste a game");
  await page.getByRole("textbox", { name: "Its moves" }).fill("h8 h9 i8 i9 j8 a1 k8 l8 g8");
  await press(page, "Open the game");
  await press(page, "Review");
  await see(page, "Next turning point");
  while (!(await page.getByText("an open three").isVisible())) await press(page, "Next turning point");
  await audit(page, "lesson");
  await press(page, "Find a better move");
  await see(page, "Find a better move for White");
  await click(page, "o1");
  await see(page, "That is no better");
  await audit(page, "exercise");
  await page.waitForFunction(() => history.state?.study?.lesson);
  await page.setViewportSize(PHONE.viewport);
  await page.reload();
  await see(page, "Find a better move for White");
  const { y, height } = await page.getByRole("button", { name: "Show the answer" }).boundingBox();
  assert.ok(y + height <= PHONE.viewport.height);
  await audit(page, "phone-exercise");
  await press(page, "Show the answer");
  await see(page, "Better was");
  await follow(page, "Solve puzzles");
  await see(page, "to move and win");

  const helper = await program(t, server, "Helper");
  await page.goto(server.url);
  await press(page, "Gomoku: Computer");
  await see(page, "Computer (level 1)");
  const game = new URL(page.url()).pathname.split("/").at(-1);
  for (;;) {
    await page.locator(".board.active, .won").first().waitFor();
    const { moves, status } = await helper.ask("record", { game });
    if (status === "over") break;
    const { lines } = await helper.ask("analyze", { rows: 15, cols: 15, moves, time_ms: 30 });
    await click(page, nameOf(lines[0].moves[0]));
    await page.waitForFunction(
      (count) => document.querySelector(".won") || document.querySelectorAll(".list button").length >= count,
      moves.length + 2,
    );
  }
  await press(page, "Play level 2");
  await see(page, "Computer (level 2)");
  await page.goto(server.url);
  await page.locator("select").selectOption("easy");
  assert.match(await page.locator("select").textContent(), /level 1 · 1 won, 0 lostlevel 2 · suggested/);
});

test("the analysis board branches, keeps its tree through a reload, and shares and saves it", options, async (t) => {
  const server = await startServer(t);
  const page = await visit(server, `${server.url}?analyse=15x15x5-renju&moves=h8a1i8a3j8`);
  await click(page, "a5");
  await see(page, "Black wins in 2");
  await page.getByLabel("Comment").fill("a ] trap");
  await press(page, "Back");
  await click(page, "k8");
  await see(page, /depth \d/);
  await audit(page, "analysis");
  await page.waitForURL(/j8k8$/);
  await page.reload();
  await stones(page, 6);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as SGF")]);
  const body = readFileSync(await download.path());
  const [{ record, tree }] = await (await fetch(`${server.url}read`, { method: "POST", body })).json();
  assert.deepEqual([record.rules.variant, ...tree.slice(-2)], ["renju", [5, [11, 1], "a ] trap"], [5, [8, 11]]]);

  await page.getByRole("button", { name: "Set up stones" }).press("Enter");
  for (const cell of ["g8", "f8"]) await click(page, cell);
  await audit(page, "set-up");
  await see(page, "it has a finished line");
  await click(page, "f8");
  await press(page, "Done");
  await see(page, "Black wins in 1");
  await page.waitForURL(/x=g8h8i8j8&o=k8a3a1$/);
  const other = await visit(server, page.url(), { viewport: PHONE.viewport });
  await stones(other, 7);
  await audit(other, "phone-analysis");
  await page.goBack();
  await press(page, "Back");
  await see(page, "B: k8");
  await other.goto(`${server.url}?analyse=15x15x5&moves=h8z99`);
  await see(other, "is damaged");
});
