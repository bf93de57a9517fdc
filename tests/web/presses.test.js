// The page does nothing that was not meant.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  audit,
  buttonOf,
  CLOCK,
  click,
  doubleTap,
  GOMOKU,
  gone,
  isInSight,
  options,
  PHONE,
  press,
  program,
  register,
  see,
  startGame,
  startServer,
  stones,
  tap,
  visit,
} from "./harness.js";

test("the second half of a double tap presses nothing in a game", options, async (t) => {
  const { page, rival } = await startGame(t, { wishes: { ...GOMOKU, opening: "swap2", seat: "x" }, look: PHONE });
  const assertCalm = async (ply) => {
    // What the page has sent arrives before its next line of chat.
    await page.getByLabel("Say something").fill("so");
    await page.keyboard.press("Enter");
    await rival.next({ type: "chat" });
    const state = await rival.ask("state");
    assert.deepEqual([state.offer, state.ply, state.status], [null, ply, "playing"]);
    assert.equal(await buttonOf(page, "Yes, resign").count(), 0);
    await page.evaluate(() => scrollTo(0, 0));
  };
  for (const col of [7, 8, 9]) await rival.move(8, col);
  await doubleTap(page, "Take White", () => see(page, "Your move"));
  await assertCalm(3);
  await tap(page, "c3");
  await doubleTap(page, "Play c3", () => see(page, "played c3"));
  await assertCalm(4);
  await rival.move(1, 1);
  await rival.ask("takeback");
  await doubleTap(page, "Accept", () => stones(page, 4));
  await assertCalm(4);
  await rival.ask("draw");
  await doubleTap(page, "Decline", () => gone(page, "offers a draw"));
  await assertCalm(4);
  await doubleTap(page, "Resign");
  await buttonOf(page, "Yes, resign").waitFor();
  await buttonOf(page, "Yes, resign").waitFor({ state: "hidden" });
  await assertCalm(4);
});

test("a double tap accepts one challenge, and creates one tournament", options, async (t) => {
  const server = await startServer(t);
  const page = await register(server, "ada", PHONE);
  const bob = await program(t, server, "bob");
  await bob.ask("register", { name: "bob", password: "correct horse" });
  await bob.ask("play", { opponent: "friend", to: "ada", seat: "o" });
  await doubleTap(page, "Accept");
  await see(page, "Your move");
  const { game, ply } = await bob.ask("state");
  assert.deepEqual([page.url(), ply], [`${server.url}g/${game}`, 0]);
  await page.locator(".logo").click();
  assert.equal(await page.locator(".games").last().locator("li").count(), 1);
  await page.getByRole("link", { name: "Tournaments" }).click();
  await press(page, "Organise a tournament");
  await page.getByText("More").click();
  await page.getByLabel("Shown").selectOption("listed");
  await audit(page, "phone-organise");
  await doubleTap(page, "Create");
  await see(page, "Open for entries");
  assert.equal((await bob.ask("tournaments")).tournaments.length, 1);
});

test("an aim, an offer and an error hide nothing, and Escape and focus return to the board", options, async (t) => {
  const setup = [
    [8, 7],
    [1, 1],
    [8, 8],
    [1, 3],
    [7, 9],
    [1, 5],
    [6, 9],
    [1, 7],
  ];
  const { page, rival } = await startGame(t, { wishes: { ...GOMOKU, variant: "renju", setup }, look: PHONE });
  await rival.ask("draw");
  await tap(page, "c3");
  for (const name of ["Play c3", "Accept", "Decline", "Resign"]) {
    await buttonOf(page, name).click({ trial: true });
    assert.ok(await isInSight(buttonOf(page, name)), name);
  }
  assert.equal(await page.evaluate(() => scrollY), 0);
  await audit(page, "phone-aim-and-offer");
  await page.keyboard.press("Escape");
  await gone(page, "Play c3");
  await tap(page, "i8");
  await see(page, "Renju forbids i8");
  assert.equal(await buttonOf(page, "Play i8").count(), 0);
  await tap(page, "i8");
  await see(page, "double three");
  await see(page, "offers a draw");
  await audit(page, "phone-error-and-offer");
});

test("the focus returns to the board when its button has gone", options, async (t) => {
  const { page, rival } = await startGame(t);
  await rival.ask("draw");
  await press(page, "Decline");
  await page.locator(".board:focus").waitFor();
});

test(
  "a premove is shown, can be cancelled, is played at once, and is dropped if its cell is taken",
  options,
  async (t) => {
    const { page, rival } = await startGame(t, { wishes: { ...GOMOKU, clock: CLOCK, seat: "x" } });
    await click(page, "a1", "ahead");
    await see(page, "Your premove: a1");
    await audit(page, "premove");
    await press(page, "Cancel");
    await click(page, "b1", "ahead");
    await see(page, "Your premove: b1");
    await rival.move(8, 8);
    assert.deepEqual((await rival.next({ ply: 2 })).last, [15, 2]);
    await click(page, "c1", "ahead");
    await see(page, "Your premove: c1");
    await rival.move(15, 3);
    await see(page, "Your premove is dropped");
    await click(page, "d1");
    assert.deepEqual((await rival.next({ ply: 4 })).last, [15, 4]);
  },
);

test("on a phone, one premove replaces another", options, async (t) => {
  const { page } = await startGame(t, { wishes: { ...GOMOKU, clock: CLOCK, seat: "x" }, look: PHONE });
  for (const cell of ["a1", "c3"]) {
    await tap(page, cell, "ahead");
    await press(page, `Premove ${cell}`);
    await see(page, `Your premove: ${cell}`);
  }
});

test("a room that is not valid starts no game, and a watchers' link keeps the host's seat", options, async (t) => {
  const server = await startServer(t);
  const page = await visit(server, `${server.url}?room=a%20b`);
  await see(page, "A room's name has only");
  assert.ok(await buttonOf(page, "Gomoku: Anyone").isDisabled());
  await page.getByLabel("Room").fill("");
  await gone(page, "A room's name has only");
  await press(page, "Gomoku: A friend");
  const link = await page.getByLabel("Send this link").inputValue();
  const tab = await page.context().newPage();
  await tab.goto(await page.getByLabel("For those who only watch").inputValue());
  await see(tab, "A guest is waiting");
  await (await program(t, server, "Bo")).ask("join", { game: link.slice(-8) });
  await buttonOf(page, "Resign").waitFor();
  await tab.locator(".board").waitFor();
  assert.equal(await page.getByText("somewhere else").count(), 0);
});

test("someone who is reviewing is not pulled into the rematch", options, async (t) => {
  const { server, page, rival, game } = await startGame(t, { wishes: { seat: "x" } });
  const watcher = await visit(server, `${server.url}g/${game}`);
  await rival.move(2, 2);
  await stones(watcher, 1);
  await rival.ask("resign");
  await press(watcher, "Review");
  await see(watcher, "The computer finds no fault");
  await press(page, "Rematch");
  await rival.next({ event: "offer" });
  await press(page, "Review");
  await rival.ask("rematch");
  await page.getByRole("link", { name: "Your move" }).waitFor();
  for (const reviewer of [page, watcher]) {
    await see(reviewer, "Chances for");
    assert.ok(reviewer.url().includes(game));
  }
  await page.getByRole("link", { name: "Your move" }).click();
  await stones(page, 0);
});
