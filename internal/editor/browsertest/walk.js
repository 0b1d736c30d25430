import assert from "node:assert/strict";
import { Space } from "./space.js";

/** Walks ahead from the entry point, which must face a joined doorway, into the next room. Ends in the plan. */
export async function walkThroughDoorway(tab) {
  const space = new Space(tab);
  await space.press("k");
  const readout = space.pane.locator(".walker-room small");
  const first = await readout.textContent();
  await space.holdUntil("w", readout.filter({ hasNotText: first }));
  assert.notEqual(await readout.textContent(), first);
  await tab.press("Escape", "1");
}
