// Gives each test a place of its own and fresh tabs, in one browser for the whole file.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Place } from "./program.js";
import { launch, newContext, Tab } from "./tab.js";

let browser;
after(async () => (await browser)?.close());

/**
 * Declares a test. Its body gets {place, open, t}: open(address) returns a Tab. It fails if any tab has
 * thrown an error or broken its content policy.
 */
export function browserTest(name, body, options = {}) {
  test(name, { timeout: 180_000, ...options }, async (t) => {
    browser ??= launch();
    const context = await newContext(await browser, { width: 1280, height: 720 });
    context.setDefaultTimeout(20_000);
    const [place, tabs] = [new Place(), []];
    const open = async (address) => tabs[tabs.push(await Tab.open(context, address)) - 1];
    try {
      await body({ place, open, context, t });
      assert.deepEqual(
        tabs.flatMap((tab) => tab.faults),
        [],
      );
    } finally {
      await context.close();
      await place.remove();
    }
  });
}

/** Opens the demo's map, or with empty a new one, with the demo's game and kit. */
export async function openDemo({ place, open }, { empty = false } = {}) {
  const demo = place.demo();
  const map = empty ? demo.map.replace("mybase", "empty") : demo.map;
  const editor = await place.edit(map, "--game", demo.game);
  return { ...demo, map, editor, tab: await open(editor.address) };
}
