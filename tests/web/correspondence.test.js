// Games with days for each move.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  audit,
  click,
  GOMOKU,
  options,
  PHONE,
  press,
  program,
  see,
  startServer,
  stones,
  tap,
  visit,
} from "./harness.js";

const DAY = 86400000;
const follow = (page, name) => page.getByRole("link", { name }).first().click();

test("a guest goes through the games that are due, and takes a seat to another device", options, async (t) => {
  const server = await startServer(t);
  const page = await visit(server, server.url);
  await press(page, "Other rules and clocks…");
  await page.getByLabel("Clock").selectOption("3d");
  await press(page, "Play");
  await see(page, "the game waits for 14 days");
  await audit(page, "correspondence-wait");
  const slow = new URL(page.url()).pathname.split("/").at(-1);
  await follow(page, "Come back later");
  await see(page, "Waiting for an opponent");
  await server.stop("SIGKILL");
  await server.start();

  const [ada, bob] = [await program(t, server, "Ada"), await program(t, server, "Bob")];
  await ada.ask("join", { game: slow });
  await ada.ask("say", { text: "take your time" });
  const { game: urgent } = await bob.ask("play", { ...GOMOKU, seat: "o", turn_ms: DAY });
  await page.goto(`${server.url}g/${urgent}`);
  await press(page, "Join the game");
  await see(page, "Time left for this move: 1 day");
  await follow(page, "inarow");
  await see(page, "Your turn in 2 games");
  assert.match(await page.title(), /^\(2\)/);
  await audit(page, "correspondence-home");
  await follow(page, "Your move");
  await see(page, "Bob");
  await click(page, "h8");
  await click(page, "h8");
  assert.equal((await bob.ask("state")).ply, 0);
  await press(page, "Play h8");
  await bob.next({ ply: 1 });
  await follow(page, "Next game");
  await see(page, "take your time");
  await page.getByText("Play on another device").click();
  await audit(page, "correspondence-game");

  const phone = await visit(server, await page.getByLabel("Keep this link").inputValue(), PHONE);
  await see(page, "open somewhere else");
  await tap(phone, "h8");
  await audit(phone, "correspondence-phone");
  await press(phone, "Play h8");
  await stones(phone, 1);
  assert.ok(!phone.url().includes("#"));
  await follow(page, "inarow");
  await bob.ask("resign");
  await see(page, "has ended: Won");
  await follow(page, "Ada");
  await press(page, "Report");
  await page.getByLabel("What is wrong?").fill("too slow");
  await page.getByRole("dialog").getByRole("button", { name: "Send" }).click();
  await see(page, "has gone to the operator");
  await follow(page, "inarow");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download all my games")]);
  assert.equal(readFileSync(await download.path(), "utf8").match(/GM\[4\]/g).length, 2);
  await see(await visit(server, `${server.url}g/${slow}#${slow}${"0".repeat(32)}`), "leads to no seat");
});
