import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { audit, click, listen, options, PHONE, press, see, startServer, stones, tap, visit } from "./harness.js";

test("the first load is under 80 KB, also in Chinese", async (t) => {
  const server = await startServer(t);
  const page = await visit(server, server.url, { locale: "zh-CN" });
  await page.getByRole("button", { name: "五子棋: 电脑" }).waitFor();
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
  );
  assert.ok(bytes > 10000 && bytes < 80000, `${bytes} bytes`);
});

async function invite(page, choices) {
  await press(page, "Other rules and clocks…");
  for (const [label, value] of Object.entries(choices))
    await page.getByRole("dialog").getByLabel(label).selectOption(value);
  await audit(page, "form");
  await press(page, "Play");
  return page.getByLabel("Send this link").inputValue();
}

test("a friend with a phone and the link plays a whole game, through a crash", options, async (t) => {
  const server = await startServer(t);
  const host = await visit(server, server.url);
  await host.getByLabel("Your name").fill("<b>Ada</b>");
  const link = await invite(host, { Variant: "renju", Opening: "swap2", Clock: "10+5" });
  await audit(host, "invitation");
  const watchers = await host.getByLabel("For those who only watch").inputValue();
  assert.ok(!watchers.includes(link.slice(-8)));
  const watcher = await visit(server, `${watchers}.`, { locale: "zh-TW" });
  await see(watcher, "正在等待對手");
  assert.ok(!(await watcher.content()).includes(link.slice(-8)));
  const guest = await visit(server, link, PHONE);
  await see(guest, "<b>Ada</b> invites you");
  await guest.getByLabel("Your name").fill("Bo");
  await audit(guest, "phone-invited");
  await press(guest, "Join the game");
  for (const cell of ["h8", "h9", "i8"]) await click(host, cell);
  await see(guest, "Choose your side");
  await audit(guest, "phone-swap2");
  await press(guest, "Take White");
  await tap(guest, "c3");
  await tap(guest, "i9");
  await audit(guest, "phone-aiming");
  await stones(host, 3);
  await press(guest, "Play i9");
  await stones(host, 4);
  assert.match(await host.title(), /Your move/);

  await server.stop("SIGKILL");
  await see(host, "No connection");
  await click(host, "j7");
  await stones(host, 5);
  await audit(host, "cut-off");
  await server.start();
  const answer = async (cell) => [await tap(guest, cell), await tap(guest, cell)];
  await answer("k10");
  await stones(watcher, 6);
  assert.equal(await watcher.locator(".notice:not(:empty)").count(), 0);
  await click(host, "j6");
  await guest.reload();
  await answer("a1");
  await press(guest, "Take back");
  await press(host, "Accept");
  await answer("g10");
  await guest.getByLabel("Say something").fill("<img src=x> good luck");
  await guest.keyboard.press("Enter");
  await see(host, "<img src=x> good luck");
  await click(host, "j8");
  await see(host, "double three");
  await audit(host, "game");
  for (const [own, others] of [
    ["g8", "f10"],
    ["f8", "e8"],
  ]) {
    await click(host, own);
    await answer(others);
  }
  await click(host, "j8");
  await guest.reload();
  await see(guest, "good luck");
  await see(guest, "You lose");
  await see(watcher, "黑方勝");
  await watcher.getByRole("button", { name: "1 2 3" }).click();
  await audit(watcher, "replay");
  await watcher.keyboard.press("ArrowLeft");
  await stones(watcher, 12);
  await press(guest, "Rematch");
  await see(host, "Bo offers a rematch");
  await audit(host, "won");
  await press(host, "Accept");
  await see(guest, "Place a stone for Black");
  await guest.goto(link);
  await guest.locator(".top .points", { hasText: "1" }).waitFor();
  assert.notEqual(guest.url(), link);
});

test("a page plays netcat by keyboard, with a second tab and the back button", options, async (t) => {
  const server = await startServer(t);
  const netcat = spawn("nc", ["127.0.0.1", server.port]);
  const output = listen(netcat.stdout);
  t.after(() => netcat.kill());
  netcat.stdin.write("name Cy\nplay human\n");
  const page = await visit(server, server.url);
  await see(page, "Cy");
  await audit(page, "home");
  await press(page, "Tic-tac-toe: Anyone");
  const token = await output(/resume (\w+)\n/);
  await output(/(Your move)/);
  netcat.stdin.write("2 2\n");
  await see(page, "Your move");
  for (const key of ["Enter", "ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await output(/(played 1 1)/);
  await server.stop("SIGKILL");
  await server.start();
  const again = spawn("nc", ["127.0.0.1", server.port]);
  t.after(() => again.kill());
  again.stdin.write(`resume ${token}\n1 2\n`);
  await stones(page, 3);
  await audit(page, "small");
  await page.goBack();
  await page.reload();
  await see(page, "Continue");
  await page.getByRole("link", { name: "Your move" }).click();
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await stones(tab, 3);
  await press(page, "Play here");
  await see(tab, "open somewhere else");
  await press(page, "Resign");
  await press(page, "Yes, resign");
  await see(page, "You lose");
});

test("waiting, the computer, a file and a dead link each say what to do", options, async (t) => {
  const server = await startServer(t, "--fill-after", "3600", "--think", "0.01");
  const page = await visit(server, server.url, PHONE);
  await see(page, "No one is waiting");
  await audit(page, "phone-home");
  await press(page, "Gomoku: Anyone");
  await see(page, "the computer sits down");
  await page.reload();
  await see(page, "the computer sits down");
  await page.goBack();
  await page.goForward();
  await see(page, "the computer sits down");
  await audit(page, "phone-waiting");
  await press(page, "Cancel");
  await press(page, "Tic-tac-toe: Computer");
  await tap(page, "a1");
  await stones(page, 2);
  await press(page, "Hint");
  await see(page, "Hint: ");
  await audit(page, "phone-small");
  await page.goto(`${server.url}g/zzzzzzzz`);
  await see(page, "This game is not here");
  await audit(page, "phone-missing");
  await page.getByRole("link", { name: "New game" }).click();
  const open = (text) =>
    page.locator("[type=file]").setInputFiles({ name: "a.sgf", mimeType: "text/plain", buffer: Buffer.from(text) });
  await open("hello");
  await see(page, "Cannot open a.sgf: it is no SGF");
  await open("(;GM[4]SZ[25]PB[Di]RE[B+R];B[mm];W[nn];B[aa])");
  await stones(page, 3);
  await page.reload();
  await stones(page, 3);
  await audit(page, "phone-file");
});

test("every sentence of the page is in both Chinese catalogues", options, async (t) => {
  const server = await startServer(t);
  const { page } = await (await fetch(`${server.url}about.json`)).json();
  const source = new URL("../../client/web/", import.meta.url);
  const code = readdirSync(source, { recursive: true })
    .filter((name) => name.endsWith(".js"))
    .map((name) => readFileSync(new URL(name, source), "utf8"))
    .join("");
  const sentences = [...code.matchAll(/\bt\(\s*"(.*?)"/g)].map((match) => match[1]);
  assert.ok(sentences.length > 100);
  for (const lang of ["zh_CN", "zh_TW"]) {
    const part = async (name) => (await fetch(`${server.url}a/${page}/${name}.json`)).json();
    const catalogue = { ...(await part(lang)), ...(await part(`pages/${lang}`)) };
    assert.deepEqual(
      sentences.filter((sentence) => !catalogue[sentence]),
      [],
    );
  }
});
