// Prints the size of the first load, and how soon a click is drawn.
import { test } from "node:test";
import { click, press, startServer, stones, visit } from "./harness.js";

test("the page's figures", async (t) => {
  const server = await startServer(t);
  const page = await visit(server, server.url, { locale: "zh-CN" });
  await page.getByRole("button", { name: "五子棋: 电脑" }).waitFor();
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
  );
  console.log(`page: first load ${bytes} bytes, in Chinese and with headers`);

  await press(page, "五子棋: 电脑");
  await page.evaluate(() => {
    const count = () => document.querySelectorAll(".board .piece:not(.ghost *)").length;
    let before;
    window.clicks = [];
    window.addEventListener(
      "pointerdown",
      () => {
        before = [performance.now(), count()];
      },
      true,
    );
    window.addEventListener("pointerdown", () => {
      document.body.getBoundingClientRect();
      window.clicks.push(count() > before[1] ? performance.now() - before[0] : Number.POSITIVE_INFINITY);
    });
  });
  for (let move = 0; move < 20; move++) {
    await click(page, "a1");
    await stones(page, 2);
    await press(page, "悔棋");
    await stones(page, 0);
  }
  const times = (await page.evaluate(() => window.clicks)).sort((a, b) => a - b);
  console.log(
    `page: from a click to its stone laid out, median ${times[10].toFixed(1)} ms, at most ${times[19].toFixed(1)} ms`,
  );
});
