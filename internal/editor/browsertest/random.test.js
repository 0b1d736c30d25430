// Seeded runs of random gestures, with the server's answers delayed at random. KOTORKIT_SEEDS asks for more runs.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest, openDemo } from "./harness.js";
import { middleOf } from "./tab.js";

const seeds = Array.from({ length: Number(process.env.KOTORKIT_SEEDS ?? 1) }, (_, i) => i + 1);
const LONGEST_DELAY_MS = 60;

const KEYS = [
  ...["o", "o", "Shift+O", "n", "d", "j", "Shift+E", "Escape", "Control+a", "y"],
  ...["r", "m", "ArrowLeft", "ArrowUp", "PageUp", "Delete", "Control+d", "Control+c", "Control+x", "Control+v"],
  ...["Control+z", "Control+z", "Control+y"],
];

/** Returns a function that picks from lists, by Park and Miller's generator. */
function picker(seed) {
  let state = (seed * 7919 * 48271) % 2147483647;
  return (list) => {
    state = (state * 48271) % 2147483647;
    return list[state % list.length];
  };
}

const mapOf = (tab) => tab.state(({ document: { layout, settings } }) => ({ layout, settings }));

/** Undoes every step, and returns how many there were. */
async function undoAll(tab) {
  let steps = 0;
  for (await tab.idle(); await tab.state((s) => s.document.undo); steps++) {
    await tab.page.keyboard.press("Control+z");
    await tab.idle();
  }
  return steps;
}

/** Does one thing to what the page shows at this moment, and waits for nothing. */
async function gesture(tab, pick) {
  const { page } = tab;
  const { rooms, markers } = await tab.state((s) => s.document.layout);
  const places = [[0, 0], ...rooms.map(middleOf), ...rooms.flatMap((room) => room.doorways), ...markers.map((m) => m.position)];
  const { x, y, width, height } = await page.getByRole("region", { name: "Plan" }).boundingBox();
  const clamp = (value, low, size) => Math.min(Math.max(value, low + 70), low + size - 70); // clear of the toolbars
  const pixel = async () => (([u, v]) => [clamp(u, x, width), clamp(v, y, height)])(await tab.pixelOf(pick(places)));
  /** Panels come and go with the answers, so an element may be gone by the time that it is used. */
  const middleOfOne = (selector) =>
    page.evaluate(
      ([selector, share]) => {
        const boxes = [...document.querySelectorAll(selector)]
          .filter((e) => e.checkVisibility())
          .map((e) => e.getBoundingClientRect());
        const shown = boxes.filter((box) => box.bottom < innerHeight - 140);
        const box = shown[Math.floor(share * shown.length)];
        return box && [box.x + box.width / 2, box.y + box.height / 2];
      },
      [selector, pick([0, 0.2, 0.4, 0.6, 0.8, 0.99])],
    );
  const clickOne = async (selector) => {
    const at = await middleOfOne(selector);
    if (at) await page.mouse.click(...at);
    return at;
  };
  await pick([
    async () => page.mouse.click(...(await pixel())),
    async () => page.mouse.click(...(await pixel())),
    async () => {
      await page.mouse.move(...(await pixel()));
      await page.mouse.down();
      await page.mouse.move(...(await pixel()), { steps: 2 });
      await page.mouse.up();
    },
    async () => {
      await page.keyboard.press(pick(["w", "e"]));
      await page.mouse.click(...(await pixel()));
    },
    async () => (await clickOne(".inspector input:is([type=text], [type=number])")) && page.keyboard.type(pick(["1", "25"])),
    () => clickOne(".inspector input[type=checkbox]"),
    () => clickOne(".palette .card"),
    () => page.keyboard.press(pick(KEYS)),
    () => page.keyboard.press(pick(KEYS)),
  ])();
  // A letter that was meant for a field may have opened a window.
  if (await page.locator("dialog[open]").count()) await page.keyboard.press("Escape");
}

for (const seed of seeds) {
  browserTest(`random gestures leave page, server and draft in agreement (seed ${seed})`, async (world) => {
    const { tab, map } = await openDemo(world);
    const [pick, start, stored] = [picker(seed), await mapOf(tab), JSON.parse(readFileSync(map, "utf8"))];
    await tab.delayServer(0, LONGEST_DELAY_MS, seed);
    await tab.type("Name", "Changed"); // so that there is a draft, unless all is undone
    for (let i = 0; i < 80; i++) await gesture(tab, pick);
    await tab.press("Escape", "Escape");
    assert.equal(await tab.toasts("in the meantime").count(), 0, "an edit was overtaken by the page's own");

    const { layout, settings, dirty } = (await tab.call("refresh")).document;
    assert.deepEqual(await mapOf(tab), { layout, settings });
    const drafts = join(world.place.home, ".drafts");
    const kept = readdirSync(drafts).flatMap((name) =>
      name.endsWith(".json") ? JSON.parse(readFileSync(join(drafts, name))).map : [],
    );
    await tab.delayServer(0);
    await tab.press("Control+s");
    assert.deepEqual(kept, dirty ? [JSON.parse(readFileSync(map, "utf8"))] : []);

    const steps = await undoAll(tab);
    world.t.diagnostic(`${steps} steps`);
    assert.ok(steps > 3, `only ${steps} edits were left`);
    assert.deepEqual(await mapOf(tab), start);
    await tab.press("Control+s");
    assert.deepEqual(JSON.parse(readFileSync(map, "utf8")), stored);
  });

  browserTest(`keys do the same whether or not they wait for the server (seed ${seed})`, async (world) => {
    const { tab } = await openDemo(world);
    const pick = picker(seed);
    const keys = ["o", "Control+c", "r", ...Array.from({ length: 60 }, () => pick(KEYS))];
    const outcome = () => tab.state((s) => [s.document.layout, s.selection, s.heights]);
    for (const key of keys) {
      await tab.page.keyboard.press(key);
      await tab.idle();
    }
    const patient = await outcome();
    await undoAll(tab);
    await tab.page.reload();
    await tab.settled();
    await tab.delayServer(0, LONGEST_DELAY_MS, seed);
    for (const key of keys) await tab.page.keyboard.press(key);
    await tab.idle();
    assert.deepEqual(await outcome(), patient);
  });
}
