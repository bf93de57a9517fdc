// The page says only what is so, and tells what has happened.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  audit,
  buttonOf,
  GOMOKU,
  gone,
  mark,
  options,
  organise,
  PHONE,
  press,
  program,
  register,
  see,
  startGame,
  startServer,
  stones,
  visit,
} from "./harness.js";

async function enterAs(server, url, name, look) {
  const page = await visit(server, url, look);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Enter");
  await see(page, "You are in");
  return page;
}

test("an entrant keeps the seat through a reload, and a second device goes on to the next game", options, async (t) => {
  const server = await startServer(t);
  const [tournament, link] = await organise(server, "round-robin games=4 break=0");
  const [rival, token] = [await program(t, server, "Rival"), link.split("#")[1]];
  await rival.ask("enter", { tournament });
  const page = await register(server, "ada");
  await page.goto(link.split("#")[0]);
  await press(page, "Enter");
  await see(page, "You are in");
  await rival.ask("begin", { tournament, token });
  await buttonOf(page, "Resign").waitFor();
  await page.reload();
  await buttonOf(page, "Resign").waitFor();
  const phone = await visit(server, server.url, PHONE);
  await press(phone, "Sign in");
  await phone.getByRole("dialog").getByLabel("Name").fill("ada");
  await phone.getByLabel("Password").fill("correct horse");
  await phone.keyboard.press("Enter");
  await phone.getByRole("link", { name: "From another device" }).click();
  await see(page, "open somewhere else");
  for (let games = 0; games < 2; games++) {
    const before = phone.url();
    await rival.ask("resign");
    const { game } = await rival.next({ event: "start" });
    await phone.waitForURL(`**/${game}`);
    await phone.reload();
    await buttonOf(phone, "Resign").waitFor();
    assert.notEqual(phone.url(), before);
  }
});

test("a guest's entry outlives an account, and its next game calls it from a look back", options, async (t) => {
  const server = await startServer(t);
  const [tournament, link] = await organise(server, "round-robin break=3");
  const rival = await program(t, server, "Rival");
  await rival.ask("enter", { tournament });
  const page = await enterAs(server, link.split("#")[0], "Me");
  const { key } = await (await program(t, server, "ada")).ask("register", { name: "ada", password: "correct horse" });
  await page.evaluate((login) => localStorage.setItem("inarow / login", JSON.stringify(login)), { name: "ada", key });
  await page.reload();
  await see(page, "You are in");
  await rival.ask("begin", { tournament, token: link.split("#")[1] });
  await buttonOf(page, "Resign").waitFor();
  await page.evaluate(() => localStorage.removeItem("inarow / login"));
  await page.reload();
  await buttonOf(page, "Resign").waitFor();
  await rival.move(2, 2);
  await stones(page, 1);
  await press(page, "Back");
  await rival.ask("resign");
  await page.waitForURL(`**/${(await rival.next({ event: "start" })).game}`);
});

test("an organiser keeps the token, and entrants are told what happens to them", options, async (t) => {
  const server = await startServer(t);
  const [tournament, link] = await organise(server, "round-robin title Club night");
  const url = link.split("#")[0];
  const organiser = await visit(server, link);
  await buttonOf(organiser, "Begin").waitFor();
  await organiser.goto(server.url);
  await organiser.goto(`${url}#results`);
  await organiser.getByText("The organiser's link").click();
  assert.equal(await organiser.getByLabel("Whoever has it").inputValue(), link);
  await organiser.getByLabel("Your name").fill("  ");
  await press(organiser, "Enter");
  await see(organiser, "Type a name first");
  await organiser.getByLabel("Your name").fill("O");
  await gone(organiser, "Type a name first");

  const removed = await enterAs(server, url, "Di");
  await press(organiser, "Remove");
  await press(organiser.getByRole("dialog"), "Remove");
  await see(removed.locator(".news"), /removed/);
  const page = await enterAs(server, url, "Cy", PHONE);
  await press(page, "Withdraw");
  await see(page, "You can enter again until it begins");
  await press(page, "Cancel");
  await page.goto(server.url);
  await press(organiser, "Call it off");
  await press(organiser.getByRole("dialog"), "Call it off");
  await see(page, "The tournament Club night was called off");
  await gone(page, tournament);
  await page.goto(`${server.url}t/zzzzzzzz`);
  await see(page, "This tournament is not here");
});

test(
  "a Swiss explains byes and forfeits, and a round robin that has begun takes no entry and fits a phone",
  options,
  async (t) => {
    const server = await startServer(t, "--grace", "0.1");
    const [tournament, link] = await organise(server, "round-robin break=0");
    const entrants = [];
    for (let number = 0; number < 11; number++) {
      entrants.push(await program(t, server, `An entrant with number ${number}`));
      await entrants[number].ask("enter", { tournament });
    }
    await entrants[0].ask("begin", { tournament, token: link.split("#")[1] });
    for (const entrant of entrants.slice(0, 4)) entrant.close();
    const page = await visit(server, link.split("#")[0], PHONE);
    for (const words of ["takes no more entries", "by forfeit"]) await see(page, words);
    assert.equal(await buttonOf(page, "Enter").count(), 0);
    await audit(page, "phone-cross-table");
    const [swiss, swissLink] = await organise(server, "swiss");
    for (const name of "abc") await (await program(t, server, name)).ask("enter", { tournament: swiss });
    await page.goto(swissLink);
    await press(page, "Begin");
    await see(page, "That bye counts as won");
  },
);

test("an account hears of a declined challenge and a new password, and signs out cleanly", options, async (t) => {
  const server = await startServer(t);
  const page = await register(server, "ada");
  const bob = await program(t, server, "bob");
  await bob.ask("register", { name: "bob", password: "correct horse" });
  await page.goto(`${server.url}u/bob`);
  await press(page, "Challenge");
  await press(page, "Play");
  await bob.ask("decline", { game: (await bob.next({ type: "challenge" })).game });
  await see(page, "bob has declined your challenge");
  await page.goto(`${server.url}u/bob`);
  await press(page, "Challenge");
  await press(page, "Play");
  await see(page, "Waiting for bob");
  await page.goto("about:blank");
  await bob.ask("decline", { game: (await bob.next({ type: "challenge" })).game });
  await page.goBack();
  await see(page, "Your challenge to bob was declined");
  await page.goto(server.url);
  await press(page, "Tic-tac-toe: Computer");
  await see(page, "Your move");
  await page.getByRole("link", { name: "ada", exact: true }).first().click();
  await press(page, "Change the password");
  await page.getByLabel("Password", { exact: true }).fill("correct horse");
  await page.getByLabel("New password").fill("battery staple");
  await page.getByLabel("The same again").fill("battery stable");
  await press(page, "Change");
  await see(page, "The two passwords differ");
  await page.getByLabel("The same again").fill("battery staple");
  await gone(page, "The two passwords differ");
  await press(page, "Change");
  await see(page, "Your password is changed");
  await press(page, "Sign out");
  await press(page.getByRole("dialog"), "Sign out");
  await see(page, "The games that you play in this browser will be here");
});

test("a guest counts once, and the leaderboard opens on rules that have players", options, async (t) => {
  const server = await startServer(t);
  const [ada, bob] = [await program(t, server, "a"), await program(t, server, "b")];
  await ada.ask("register", { name: "ada", password: "correct horse" });
  await bob.ask("register", { name: "bob", password: "correct horse" });
  const { game } = await ada.ask("play", { opponent: "friend", rated: true, seat: "x" });
  await bob.ask("join", { game });
  for (const [ply, [row, col]] of [
    [1, 1],
    [2, 1],
    [1, 2],
    [2, 2],
    [1, 3],
  ].entries())
    await (ply % 2 ? bob : ada).move(row, col);
  const page = await visit(server, server.url);
  await press(page, "Gomoku: Computer");
  await see(page, "Your move");
  await page.getByRole("link", { name: "Players" }).click();
  await see(page, "1662");
  await see(page, "Guests online: 1.");
});

test("no side resigns before sides are chosen, and a review names a lost connection", options, async (t) => {
  const { server, page, rival } = await startGame(t, { wishes: { ...GOMOKU, opening: "swap2", seat: "x" } });
  await rival.move(8, 8);
  await rival.ask("resign");
  await see(page, "Rival resigned");
  await server.stop("SIGKILL");
  await press(page, "Review");
  await see(page, "The connection was lost");
  await server.start();
  await press(page, "Review");
  await see(page, "Chances for");
});

test("a move that turns a won game into a lost one is said to lose", options, async (t) => {
  const { page, rival } = await startGame(t, {
    wishes: {
      setup: [
        [1, 1],
        [2, 1],
        [1, 2],
        [2, 2],
      ],
    },
  });
  await mark(page, 9);
  await rival.next({ ply: 5 });
  await rival.move(2, 3);
  await press(page, "Review");
  await press(page, "Next turning point");
  await see(page, /move loses/);
});

test("a Chinese page leaves no English, and there is one level", options, async (t) => {
  const server = await startServer(t);
  const host = await program(t, server, null);
  const { game } = await host.ask("play", { opponent: "friend", ...GOMOKU, opening: "swap2", seat: "x" });
  const page = await visit(server, `${server.url}g/${game}`, { locale: "zh-CN" });
  await page.locator(".entrance form button").click();
  await host.next({ type: "state" });
  await host.move(8, 8);
  await host.ask("resign");
  await stones(page, 1);
  await see(page, "秒");
  assert.doesNotMatch(await page.locator("main").innerText(), /guest|swap|\ds/i);
  await audit(page, "chinese");
  const english = await visit(server, server.url);
  await english.getByLabel("Computer", { exact: false }).last().selectOption("hard");
  await press(english, "Other rules and clocks…");
  assert.equal(await english.getByRole("dialog").locator("select").nth(1).inputValue(), "hard");
});
