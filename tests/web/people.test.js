import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { test } from "node:test";
import {
  audit,
  click,
  listen,
  mark,
  options,
  organise,
  PHONE,
  press,
  register,
  reservePort,
  see,
  startServer,
  stones,
  visit,
} from "./harness.js";

const X_WINS = [1, 4, 2, 5, 3];

/** An entrant who plays the first free cell, for so many moves in each game. */
async function enter(t, server, tournament, name, moves) {
  const socket = connect(server.port, "127.0.0.1").on("error", () => {});
  const send = (request) => socket.write(`${JSON.stringify(request)}\n`);
  const lines = createInterface(socket);
  t.after(() => socket.destroy());
  send({ type: "hello", name });
  send({ type: "enter", tournament });
  await new Promise((resolve) =>
    lines.on("line", (line) => {
      const { type, turn, you, board, ply } = JSON.parse(line);
      const cell = board?.join("").indexOf(".", board.length > 3 ? 90 + 16 * ply : 0);
      if (type === "tournament") resolve();
      if (turn && turn === you && ply < moves)
        send({ type: "move", row: Math.floor(cell / board.length) + 1, col: (cell % board.length) + 1, ply });
    }),
  );
}

test("two people register, play a rated game, review it, and find it from the terminal", options, async (t) => {
  const server = await startServer(t);
  const [ada, bob] = [await register(server, "ada"), await register(server, "bob", PHONE)];
  await ada.goto(`${server.url}u/bob`);
  await press(ada, "Challenge");
  const form = ada.getByRole("dialog");
  for (const label of ["Rows", "Columns", "In a row"]) await form.getByLabel(label).fill("3");
  await form.getByLabel("Games with people").selectOption("rated");
  await press(ada, "Play");
  await see(bob, "ada challenges you");
  await audit(bob, "phone-challenged");
  await press(bob, "Accept");
  for (const [ply, cell] of X_WINS.entries()) {
    await mark(ply % 2 ? bob : ada, cell);
    await stones(ply % 2 ? ada : bob, ply + 1);
  }
  await see(ada, "+162");
  await press(ada, "Review");
  await press(ada, "Next turning point");
  await see(ada, "Find a better move");
  await audit(ada, "review");
  await bob.goto(`${server.url}u/ada`);
  await see(bob, "Won +162");
  await audit(bob, "phone-profile");
  await ada.goto(`${server.url}u/`);
  await see(ada, "1338");
  await audit(ada, "players");
  const ask = (request) =>
    execFileSync(`${process.env.INAROW_BUILD}/client/inarow`, [`127.0.0.1:${server.port}`, "--ask", request], {
      env: { XDG_STATE_HOME: server.directory },
      encoding: "utf8",
    });
  assert.match(ask("profile ada"), /1662/);
  assert.match(ask("history of bob"), /ada.*bob/);
});

test("a person enters a tournament from its page, and is taken to each game", options, async (t) => {
  const server = await startServer(t);
  const organiser = await visit(server, `${server.url}t/`);
  await press(organiser, "Organise a tournament");
  await audit(organiser, "organise");
  const [tournament, link] = await organise(server, "round-robin break=0 title Club night");
  await organiser.goto(link);
  await enter(t, server, tournament, "=1+1", 9);
  const player = await visit(server, link.split("#")[0], PHONE);
  await player.getByLabel("Your name").fill("小明");
  await press(player, "Enter");
  await see(organiser, "小明");
  await audit(organiser, "tournament-open");
  await press(organiser, "Begin");
  for (const cell of [4, 5]) await mark(player, cell);
  for (const cell of [1, 4, 7]) await mark(player, cell);
  await see(organiser, "Over");
  const [download] = await Promise.all([
    organiser.waitForEvent("download"),
    organiser.getByRole("link", { name: "CSV" }).click(),
  ]);
  assert.match(readFileSync(await download.path(), "utf8"), /^\ufeffrank.*"'=1\+1",0,1,.*"小明",0,1,/s);
});

test("a projector shows a class of thirty, and its boards", options, async (t) => {
  const server = await startServer(t);
  const [tournament, link] = await organise(server, "round-robin gomoku title Class 4b");
  for (let number = 1; number <= 30; number++)
    await enter(t, server, tournament, `Student number ${number}`, number % 8);
  const page = await visit(server, link, { viewport: { width: 1920, height: 1080 } });
  await press(page, "Begin");
  await page.locator(".boards a").nth(14).waitFor();
  await audit(page, "projector");
  for (const part of [page.locator(".boards a").nth(7), page.locator(".standings tr").last()])
    assert.ok((await part.boundingBox()).y < 1000);
  await page.locator(".boards a").first().click();
  await page.locator(".game").waitFor();
});

test("a game goes on while the servers under it are killed", options, async (t) => {
  const [port, pagePort] = [await reservePort(t), await reservePort(t)];
  const trial = spawn("../../server/cluster/trial", [`${process.env.INAROW_BUILD}/server/inarowd`, "--lease", "1"], {
    env: { ...process.env, INAROW_PORT: port, INAROW_PAGE_PORT: pagePort },
  });
  const cluster = { contexts: [], faults: [] };
  t.after(async () => {
    for (const context of cluster.contexts) await context.close();
    trial.kill();
    await once(trial, "exit");
  });
  const servers = [...(await listen(trial.stdout)(/(.*)Ctrl-C/s)).matchAll(/process (\d+)/g)].map((match) =>
    Number(match[1]),
  );
  const host = await visit(cluster, `http://127.0.0.1:${pagePort}/`);
  await press(host, "Other rules and clocks…");
  await press(host, "Play");
  const guest = await visit(cluster, await host.getByLabel("Send this link").inputValue());
  await press(guest, "Join the game");
  for (const [ply, cell] of ["h8", "h9", "i8", "i9"].entries()) {
    if (ply === 1 || ply === 2) process.kill(servers[ply - 1], "SIGKILL");
    await click(ply % 2 ? guest : host, cell);
    await stones(ply % 2 ? host : guest, ply + 1);
  }
  assert.deepEqual(cluster.faults, []);
});
