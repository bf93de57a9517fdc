// The openings of clubs, and their files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { audit, click, GOMOKU, options, PHONE, press, see, startGame, startServer, stones, visit } from "./harness.js";

test("the page leads a newcomer through Soosyrv-8, a reload and a pass", options, async (t) => {
  const wishes = { ...GOMOKU, variant: "renju", opening: "soosyrv8", seat: "x" };
  const { page, rival } = await startGame(t, { wishes, look: { viewport: PHONE.viewport } });
  await rival.move(8, 8);
  await rival.move(7, 8);
  await page.locator(".zone").waitFor();
  await audit(page, "zone");
  await rival.move(9, 8);
  await press(page, "Take White");
  await see(page, "Place White anywhere");
  await click(page, "h10");
  await see(page, "How many fifth stones");
  await audit(page, "declare");
  await press(page, "2");
  await see(page, "is choosing a side");
  await rival.ask("choose", { take: "o" });
  await click(page, "g9");
  await see(page, "(1 to go)");
  await page.reload();
  await click(page, "i9");
  await see(page, "by symmetry");
  await click(page, "g8");
  await see(page, "is picking the fifth stone");
  assert.deepEqual(await page.locator(".proposed text").allTextContents(), ["1", "2"]);
  await audit(page, "proposed");
  await rival.move(8, 7);
  await rival.move(1, 1);
  await press(page, "Pass");
  await see(page, "Black passed");
  await rival.ask("pass");
  await see(page, "Both passed");
  await stones(page, 6);
  await press(page, "Play on from here");
  await see(page, "Your move");
  await page.reload();
  await stones(page, 6);
});

test("a pasted tree can be walked, and a long RIF file paged", options, async (t) => {
  const server = await startServer(t);
  const page = await visit(server, server.url);
  await press(page, "Paste a game");
  await page
    .getByRole("textbox", { name: "Its moves" })
    .fill("(;AB[aa][ab]C[<b>开局</b>](;W[hh];B[ii])(;W[gg]C[side]))");
  await press(page, "Open the game");
  await see(page, "<b>开局</b>");
  await audit(page, "tree");
  await press(page, "B: g9");
  await see(page, "side");
  await stones(page, 3);

  await page.goto(server.url);
  const numbers = Array.from({ length: 5000 }, (_, index) => index + 1);
  const players = numbers.map((id) => `<player id="${id}" name="Õun" surname="${id}th"/>`);
  const games = numbers.map((id) => `<game black="${id}" white="1" bresult="1"><move>h8 i9 j7</move></game>`);
  const buffer = Buffer.from(
    `<?xml version="1.0"?><database><players>${players.join("\n")}</players><games>${games.join("\n")}</games></database>`,
  );
  await page.locator("[type=file]").setInputFiles({ name: "all.rif", mimeType: "", buffer });
  await see(page, "Games: 5000");
  await page.getByLabel("Go to game number").fill("4321");
  await page.keyboard.press("Enter");
  await see(page, "Õun 4321th");
  await audit(page, "file-pages");
  await page.getByRole("link", { name: "4321th" }).click();
  await stones(page, 3);
});
