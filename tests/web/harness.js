// Starts the real server and Chromium, and plays through the page.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const PATIENCE_MS = Number(process.env.INAROW_PATIENCE_MS ?? 45000);
export const options = { timeout: 120000 };
let browser;
after(async () => (await browser)?.close());

/** Returns a function that waits for a pattern in the output. */
export function listen(stream) {
  const chunks = on(stream, "data", { close: ["end"] });
  let text = "";
  return async (pattern) => {
    while (!pattern.test(text)) {
      const { value, done } = await chunks.next();
      assert.ok(!done, `no ${pattern} in ${text}`);
      text += value[0];
    }
    const match = pattern.exec(text);
    text = text.slice(match.index + match[0].length);
    return match[1];
  };
}

// The kernel hands a port with an open connection to no one else, yet lets a server that names it listen there.
export async function reservePort(test) {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  const holder = connect(port, "127.0.0.1");
  await once(listener, "connection");
  listener.close();
  test.after(() => holder.end());
  return port;
}

export async function startServer(test, ...flags) {
  const directory = mkdtempSync(`${tmpdir()}/inarow-test-`);
  const server = { port: await reservePort(test), httpPort: await reservePort(test), directory, contexts: [] };
  let child;
  let exited;
  server.start = async () => {
    const places = [
      "--listen",
      `127.0.0.1:${server.port}`,
      "--http",
      `127.0.0.1:${server.httpPort}`,
      "--data-dir",
      directory,
    ];
    child = spawn(`${process.env.INAROW_BUILD}/server/inarowd`, [
      "--config",
      "/dev/null",
      "--seed",
      "1",
      ...places,
      ...flags,
    ]);
    exited = once(child, "exit");
    await listen(child.stderr)(/:(\d+) \(http\)/);
    server.url = `http://127.0.0.1:${server.httpPort}/`;
  };
  server.stop = (signal) => {
    child.kill(signal);
    return exited;
  };
  test.after(async () => {
    for (const context of server.contexts) await context.close();
    const [status] = await server.stop("SIGTERM");
    rmSync(directory, { recursive: true });
    assert.equal(status, 0);
    assert.deepEqual(server.faults, []);
  });
  server.faults = [];
  await server.start();
  return server;
}

/** In a browser of its own. */
export async function visit(server, url, look, prepare) {
  browser ??= chromium.launch({ executablePath: "/usr/bin/chromium" });
  const context = await (await browser).newContext({ viewport: { width: 1280, height: 800 }, locale: "en", ...look });
  const page = await context.newPage();
  server.contexts.push(context);
  context.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => server.faults.push(error.stack));
  page.on("console", (line) => /Content Security/.test(line.text()) && server.faults.push(line.text()));
  await prepare?.(page);
  await page.goto(url);
  return page;
}

export const see = (page, text) => page.getByText(text).first().waitFor();
export const press = (page, name) => buttonOf(page, name).click();
export const stones = (page, count) =>
  page.waitForFunction((wanted) => document.querySelectorAll(".board .piece:not(.ghost *)").length === wanted, count);

/** By its name, such as h8. */
export async function pointAt(page, name, state = "active") {
  await page.locator(`.board.${state}`).waitFor();
  return page.locator(".board > svg").evaluate((board, cell) => {
    // Playwright scrolls the page while it waits for a button.
    board.scrollIntoView({ block: "nearest" });
    const labels = [...board.querySelectorAll(".labels text")];
    const place = (text, axis) => labels.find((label) => label.textContent === text).getAttribute(axis);
    const { x, y } = new DOMPoint(place(cell[0], "x"), place(cell.slice(1), "y")).matrixTransform(board.getScreenCTM());
    return [x, y];
  }, name);
}

export const click = async (page, name, state) => page.mouse.click(...(await pointAt(page, name, state)));
export const tap = async (page, name, state) => page.touchscreen.tap(...(await pointAt(page, name, state)));

/** Has axe look at it in light and dark. With INAROW_SHOTS, it also saves pictures there. */
export async function audit(page, name) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run());
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`),
      [],
    );
    if (process.env.INAROW_SHOTS)
      await page.screenshot({ path: `${process.env.INAROW_SHOTS}/${name}-${colorScheme}.png` });
  }
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth),
    `${name} is too wide`,
  );
}

/** On tic-tac-toe, counted from the top left. */
export async function mark(page, cell) {
  await page.locator(".board.active").waitFor();
  const { x, y, width, height } = await page.locator(".board > svg").boundingBox();
  await page.mouse.click(
    x + width * (0.22 + 0.3 * ((cell - 1) % 3)),
    y + height * (0.22 + 0.3 * Math.floor((cell - 1) / 3)),
  );
}

export async function register(server, name, look) {
  const page = await visit(server, server.url, look);
  await press(page, "Sign in");
  await press(page, "Make an account");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill(name);
  for (const label of ["Password", "The same again"]) await dialog.getByLabel(label).fill("correct horse");
  await press(page, "Register");
  await page.getByRole("link", { name, exact: true }).waitFor();
  return page;
}

export async function organise(server, words) {
  const socket = connect(server.port, "127.0.0.1");
  socket.end(`organize ${words}\n`);
  const token = await listen(socket)(/begin \w+ (\w+)\n/);
  return [token.slice(0, 8), `${server.url}t/${token.slice(0, 8)}#${token}`];
}

/** A program at the server. `next` waits for a message that has these fields. */
export async function program(test, server, name) {
  const socket = connect(server.port, "127.0.0.1").on("error", () => {});
  const lines = on(
    createInterface(socket).on("error", () => {}),
    "line",
  );
  let lastId = 0;
  const next = async (fields) => {
    for (;;) {
      const message = JSON.parse((await lines.next()).value[0]);
      if (Object.entries(fields).every(([key, value]) => message[key] === value)) return message;
    }
  };
  const ask = async (type, fields, mayFail) => {
    socket.write(`${JSON.stringify({ type, ...fields, id: ++lastId })}\n`);
    const reply = await next({ id: lastId });
    assert.ok(mayFail || reply.type !== "error", reply.message);
    return reply;
  };
  test.after(() => socket.destroy());
  await ask("hello", { name });
  return { ask, next, move: (row, col) => ask("move", { row, col }), close: () => socket.destroy() };
}

export const GOMOKU = { rows: 15, cols: 15, k: 5 };
export const CLOCK = { base_ms: 300000, increment_ms: 0 };

/** A page in the first seat, unless `wishes` give that to its rival, a program. */
export async function startGame(test, { wishes, look, flags = [], prepare, name = "Rival" } = {}) {
  const server = await startServer(test, ...flags);
  const rival = await program(test, server, name);
  const { game, token } = await rival.ask("play", { opponent: "friend", seat: "o", ...wishes });
  const page = await visit(server, `${server.url}g/${game}`, look, prepare);
  await press(page, "Join the game");
  await page.locator(".board").waitFor();
  await rival.next({ type: "state" });
  return { server, rival, page, game, token };
}

export const buttonOf = (page, name) => page.getByRole("button", { name, exact: true });
export const gone = (page, text) => page.getByText(text).first().waitFor({ state: "hidden" });

/** The second tap comes once `between` has happened, however slow the machine: the page's clock stands meanwhile. */
export async function doubleTap(page, name, between) {
  const control = buttonOf(page, name).last();
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  await page.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
  await page.mouse.click(x + width / 2, y + height / 2);
  await between?.();
  await page.mouse.click(x + width / 2, y + height / 2);
  await page.evaluate(() => delete performance.now);
}

/** Whether all of it is on the screen, and nothing covers its middle. */
export const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const seen = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top >= 0 && bottom <= innerHeight && right <= innerWidth && element.contains(seen);
  });
