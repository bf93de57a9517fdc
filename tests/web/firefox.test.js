// The main flows in Debian's Firefox, which Playwright cannot drive.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { options, organise, PATIENCE_MS, program, startServer } from "./harness.js";

test("in Firefox: the computer, a friend, chat, a crash, a review and a tournament", options, async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    timeout: PATIENCE_MS,
    executablePath: "/usr/bin/firefox-esr",
    defaultViewport: { width: 1280, height: 800 },
  });
  t.after(() => browser.close());
  const server = await startServer(t);
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => server.faults.push(error.stack));
  const see = (text) => page.waitForFunction((wanted) => document.body.textContent.includes(wanted), {}, text);
  const press = (name) =>
    page.locator(`::-p-xpath(//button[(.='${name}' or @aria-label='${name}') and not(@aria-disabled)])`).click();
  const playCentre = () => page.locator(".board.active").click();

  await page.goto(server.url);
  await press("Tic-tac-toe: Computer");
  await playCentre();
  await see("O played");
  await press("Resign");
  await press("Yes, resign");
  await press("Review");
  await see("Puzzles");

  await page.goto(server.url);
  await press("Gomoku: A friend");
  await see("Invite a friend");
  const friend = await program(t, server, "Bo");
  const { token } = await friend.ask("join", { game: (await page.evaluate(() => location.href)).slice(-8) });
  await page.locator(".chat input").fill("hello");
  await press("Send");
  assert.equal((await friend.next({ type: "chat" })).text, "hello");
  await page.reload();
  await see("hello");
  await server.stop("SIGKILL");
  await see("No connection");
  await playCentre();
  await server.start();
  const again = await program(t, server, "Bo");
  const state = await again.ask("resume", { token });
  assert.deepEqual((state.ply ? state : await again.next({ ply: 1 })).last, [8, 8]);
  if (process.env.INAROW_SHOTS) await page.screenshot({ path: `${process.env.INAROW_SHOTS}/firefox.png` });
  await again.ask("resign");
  await see("You win");

  const [tournament, link] = await organise(server, "round-robin");
  await again.ask("enter", { tournament });
  await page.goto(link);
  await page.locator("form input").fill("Ada");
  await press("Enter");
  await see("You are in");
  await press("Begin");
  await see("Resign");
});
