// The page hides and loses nothing, through reloads, drops and restarts.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  audit,
  buttonOf,
  CLOCK,
  click,
  GOMOKU,
  gone,
  isInSight,
  mark,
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

async function say(page, text) {
  await page.getByLabel("Say something").fill(text);
  await page.keyboard.press("Enter");
}

/** The page's connections can be cut, and kept from coming back. */
function cuttable() {
  const sockets = [];
  const line = { isCut: false };
  line.prepare = (page) =>
    page.routeWebSocket(/ws$/, (socket) =>
      line.isCut ? socket.close() : sockets.push(socket, socket.connectToServer()),
    );
  line.cut = () => {
    line.isCut = true;
    return Promise.all(sockets.splice(0).map((socket) => socket.close()));
  };
  return line;
}

test("chat outlives a drop, a rematch, a reload, its rate and muting", options, async (t) => {
  const line = cuttable();
  const { page, rival } = await startGame(t, { prepare: line.prepare, flags: ["--trust", "none"] });
  await rival.ask("say", { text: "first" });
  await see(page.getByRole("log"), "first");
  await line.cut();
  await see(page, "No connection");
  await rival.ask("say", { text: "while you were out" });
  line.isCut = false;
  await see(page.getByRole("log"), "while you were out");
  await rival.ask("resign");
  await rival.ask("rematch");
  await press(page, "Accept");
  await buttonOf(page, "Resign").waitFor();
  await page.reload();
  await press(page, "Mute");
  await buttonOf(page, "Unmute").waitFor();
  assert.deepEqual(await page.locator(".log p > bdi:last-child").allTextContents(), ["first", "while you were out"]);
  await press(page, "Unmute");
  const refused = page.locator(".chat .error:not(:empty)");
  let number = 0;
  while (!(await refused.count())) {
    await say(page, `line ${++number}`);
    await refused.or(page.getByRole("log").getByText(`line ${number}`)).waitFor();
  }
  assert.equal(await page.getByLabel("Say something").inputValue(), `line ${number}`);
  assert.equal(await page.locator(".chat form button").textContent(), "Send");
});

test("a restart leaves the clock running, tells of a lost offer, and is sought by HTTP", options, async (t) => {
  const { server, page, rival } = await startGame(t, { wishes: { clock: CLOCK } });
  await mark(page, 1);
  await rival.next({ ply: 1 });
  await rival.move(2, 2);
  await rival.ask("draw");
  await see(page, "offers a draw");
  let sockets = 0;
  page.on("websocket", () => sockets++);
  await server.stop("SIGKILL");
  await see(page, "No connection");
  const clock = page.locator(".bottom .clock");
  await clock.filter({ hasNotText: await clock.textContent() }).waitFor();
  await page.waitForEvent("requestfailed");
  assert.equal(sockets, 0);
  await server.start();
  await see(page, "The offer no longer stands");
});

test("a game without a clock warns before its turn times out", options, async (t) => {
  const { page } = await startGame(t, { flags: ["--turn-timeout", "100"] });
  await see(page, /Move within \d+ s, or you lose/);
});

test("on a small phone, chat, the board in a review and the header stay in sight", options, async (t) => {
  const { page, rival } = await startGame(t, { wishes: { ...GOMOKU, clock: CLOCK }, look: PHONE });
  await rival.ask("say", { text: "good luck" });
  assert.ok(await isInSight(page.locator(".bubble")));
  await audit(page, "phone-chat");
  assert.equal(await page.locator(".board").evaluate((board) => getComputedStyle(board).userSelect), "none");
  for (const [col, cell] of ["a1", "c1", "e1", "g1", "i1"].entries()) {
    await tap(page, cell);
    await tap(page, cell);
    await rival.next({ ply: 2 * col + 1 });
    await rival.move(8, 4 + col);
  }
  await press(page, "Review");
  await press(page, "Next turning point");
  for (const step of ["Start", "Forward", "End"]) {
    await press(page, step);
    assert.ok(await isInSight(page.locator(".board > svg")), step);
  }
  await audit(page, "phone-review");
  await rival.ask("rematch");
  await see(page, "offers a rematch");
  assert.ok(await isInSight(buttonOf(page, "Accept")));
  await press(page, "Accept");
  await buttonOf(page, "Resign").waitFor();
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await see(page, "open somewhere else");
  await see(page, "Not connected here");
  assert.ok(await isInSight(page.locator(".logo")));
  assert.equal(await page.locator(".board.active, .board.ahead, .status button:enabled").count(), 0);
  await audit(page, "phone-replaced");
});

test(
  "on a phone, a challenge covers none of a game's buttons, and another game does not move the board",
  options,
  async (t) => {
    const server = await startServer(t);
    const page = await register(server, "ada", PHONE);
    const bob = await program(t, server, "bob");
    await bob.ask("register", { name: "bob", password: "correct horse" });
    await press(page, "Gomoku: Computer");
    await see(page, "Your move");
    const before = await page.locator(".board").boundingBox();
    await bob.ask("play", { opponent: "friend", to: "ada", ...GOMOKU });
    await see(page, "bob challenges you");
    for (const name of ["Hint", "Resign", "Accept"]) assert.ok(await isInSight(buttonOf(page, name)), name);
    assert.ok(await isInSight(page.getByText("bob challenges you")));
    await audit(page, "phone-challenged-in-game");
    await press(page, "Accept");
    await page.locator("header .button").waitFor();
    await page.locator(".top", { hasText: "bob" }).waitFor();
    assert.deepEqual(await page.locator(".board").boundingBox(), before);
  },
);

test(
  "two guests in an opening each get their seat back, and a page that cannot load keeps its address",
  options,
  async (t) => {
    const { server, page, rival } = await startGame(t, {
      wishes: { ...GOMOKU, opening: "swap2", seat: "x" },
      name: null,
    });
    await rival.move(8, 8);
    await stones(page, 1);
    await page.goto(server.url);
    await page.getByRole("link", { name: "Back to the game" }).waitFor();
    await server.stop("SIGKILL");
    await page.getByRole("link", { name: "Players" }).click();
    await see(page, "That needs the connection");
    await page.waitForURL(server.url);
    await server.start();
    await gone(page, "That needs the connection");
  },
);

test("a file that the last release had open is still there", options, async (t) => {
  const { server, page, rival, game } = await startGame(t, { wishes: { seat: "x" } });
  await rival.move(2, 2);
  await rival.ask("resign");
  await page.goto(server.url);
  await page.evaluate((record) => history.pushState({ record }, ""), await rival.ask("record", { game }));
  await page.reload();
  await stones(page, 1);
  await page.locator(".logo").click();
  await see(page, "Get them in a row");
});

test("the home page finds a waiting game behind sixty others, and sees its own end", options, async (t) => {
  const { server, page, rival } = await startGame(t);
  for (let count = 0; count < 60; count++)
    await (await program(t, server, "busy")).ask("play", { opponent: "computer" });
  await (await program(t, server, "Late")).ask("play", { opponent: "human" });
  await page.goto(server.url);
  await see(page, "Late");
  await press(page, "Show more");
  await page.locator("li", { hasText: "busy" }).nth(59).waitFor();
  await see(page, "Continue");
  await rival.ask("resign");
  await see(page, "Won");
  await gone(page, "Continue");
});

test("a file shows all its games and keeps its warning, and can be left", options, async (t) => {
  const server = await startServer(t);
  const page = await visit(server, server.url);
  const game = (name) => `(;GM[4]PB[${name}]C[${"x".repeat(1000)}];B[hh];W[ii])`;
  const open = (text) =>
    page.locator("[type=file]").setInputFiles({ name: "a.sgf", mimeType: "", buffer: Buffer.from(text, "latin1") });
  assert.equal(await page.locator("[type=file]").getAttribute("accept"), null);
  await open(game("Early").repeat(89) + game("Last"));
  await see(page, "Games: 90");
  await audit(page, "file-list");
  await page.getByRole("link", { name: "Last" }).click();
  await see(page, "xxxx");
  await page.getByRole("link", { name: "New game" }).click();
  await open(game("Ren\xe9").replace(/C\[x+\]/, ""));
  await stones(page, 2);
  await page.reload();
  await see(page, "its names or comments could not be read");
  await page.locator(".logo").click();
  await see(page, "Get them in a row");
});

test("a watcher who has stepped back is told so, and finds the way back", options, async (t) => {
  const { server, page, rival, game } = await startGame(t, { wishes: { ...GOMOKU, seat: "x" } });
  const watcher = await visit(server, `${server.url}g/${game}`);
  await rival.move(8, 8);
  await stones(watcher, 1);
  await press(watcher, "Back");
  await click(page, "a1");
  await see(watcher, "Move 0 of 2");
  await press(watcher, "Back to the game");
  await stones(watcher, 2);
});

test("after an upgrade the page loads itself anew, and keeps its seat", options, async (t) => {
  const { server, page } = await startGame(t);
  await page.route("**/about.json", (route) => route.fulfill({ json: { page: "newer", url: null } }), { times: 1 });
  await server.stop("SIGKILL");
  await Promise.all([page.waitForEvent("load"), server.start()]);
  await mark(page, 5);
  await see(page, "Rival is away");
  await stones(page, 1);
  await page.route("**/people.js", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await Promise.all([page.waitForEvent("load"), page.getByRole("link", { name: "Players" }).click()]);
  await page.getByRole("heading", { name: "Players", exact: true }).waitFor();
  await page.getByRole("link", { name: "Back to the game" }).click();
  await stones(page, 1);
});
