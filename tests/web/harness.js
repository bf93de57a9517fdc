// Starts the real server and Chromium, and plays through the page.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
after(() => browser.close());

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

export async function startServer(test, ...flags) {
  const directory = mkdtempSync(`${tmpdir()}/inarow-test-`);
  const server = { port: 0, httpPort: 0, directory, contexts: [] };
  let child;
  server.start = async () => {
    const places = [
      "--listen",
      `127.0.0.1:${server.port}`,
      "--http",
      `127.0.0.1:${server.httpPort}`,
      "--data-dir",
      directory,
    ];
    child = spawn(`${process.env.INAROW_BUILD}/server/inarowd`, ["--config", "/dev/null", ...places, ...flags]);
    const log = listen(child.stderr);
    server.port = await log(/listening on 127.0.0.1:(\d+)\n/);
    server.httpPort = await log(/:(\d+) \(http\)/);
    server.url = `http://127.0.0.1:${server.httpPort}/`;
  };
  server.stop = (signal) => child.kill(signal) && once(child, "exit");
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
export async function visit(server, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: "en", ...options });
  const page = await context.newPage();
  server.contexts.push(context);
  context.setDefaultTimeout(Number(process.env.INAROW_PATIENCE_MS ?? 20000));
  page.on("pageerror", (error) => server.faults.push(error.stack));
  page.on("console", (line) => /Content Security/.test(line.text()) && server.faults.push(line.text()));
  await page.goto(url);
  return page;
}

export const see = (page, text) => page.getByText(text).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const stones = (page, count) =>
  page.waitForFunction((wanted) => document.querySelectorAll(".board .piece:not(.ghost *)").length === wanted, count);

/** By its name, such as h8. */
export async function pointAt(page, name) {
  await page.locator(".board.active").waitFor();
  return page.locator(".board > svg").evaluate((board, cell) => {
    const labels = [...board.querySelectorAll(".labels text")];
    const place = (text, axis) => labels.find((label) => label.textContent === text).getAttribute(axis);
    const { x, y } = new DOMPoint(place(cell[0], "x"), place(cell.slice(1), "y")).matrixTransform(board.getScreenCTM());
    return [x, y];
  }, name);
}

export const click = async (page, name) => page.mouse.click(...(await pointAt(page, name)));
export const tap = async (page, name) => page.touchscreen.tap(...(await pointAt(page, name)));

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
