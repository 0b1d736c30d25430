// With a slow server, what a person does must come out as if each answer had come at once.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { browserTest, openDemo } from "./harness.js";
import { middleOf } from "./tab.js";

const SLOW_MS = 250;

const objects = (tab) => tab.state((s) => s.document.layout.markers.filter(({ object }) => object));
const field = (tab, label) => tab.inspector.getByLabel(label, { exact: true });

/** Opens a map of one room with two waypoints. */
async function twoWaypoints(world) {
  const { tab } = await openDemo(world, { empty: true });
  await tab.place(/Junction 2/);
  for (const x of [-2, 2]) {
    await tab.press("w");
    await tab.click([x, 0]);
  }
  await tab.click([-2, 0]);
  await tab.delayServer(SLOW_MS);
  return { tab, pixels: [await tab.pixelOf([-2, 0]), await tab.pixelOf([2, 0]), await tab.pixelOf([0, 2])] };
}

browserTest("what was typed goes to its own object, and Delete to the one that was clicked", async (world) => {
  const { tab, pixels } = await twoWaypoints(world);
  const [first] = await objects(tab);
  await field(tab, "Tag").fill("kept");
  await tab.page.mouse.click(...pixels[1]);
  await tab.page.keyboard.press("Delete");
  await tab.page.mouse.click(...pixels[0]); // before either is answered
  await tab.settled();
  assert.deepEqual(
    (await objects(tab)).map(({ id, object }) => [id, object.tag]),
    [[first.id, "kept"]],
  );
  assert.equal(await tab.state((s) => s.selection.marker), first.id);
});

browserTest("a drag right after typing keeps both, and keys wait for what is pending", async (world) => {
  const { tab, pixels } = await twoWaypoints(world);
  await field(tab, "Tag").fill("kept");
  await tab.page.mouse.move(...pixels[0]);
  await tab.page.mouse.down();
  await tab.page.mouse.move(...pixels[2], { steps: 3 });
  await tab.until((s) => s.document.layout.markers[0].object.tag); // the answer comes in the middle of the drag
  await tab.page.mouse.up();
  await tab.settled();
  const [moved] = await objects(tab);
  assert.deepEqual([moved.object.tag, Math.round(moved.position[1])], ["kept", 2]);

  for (const key of ["Control+a", "Control+d", "Control+d", "Delete", "Control+z", "Control+z", "Control+y"])
    await tab.page.keyboard.press(key);
  await tab.settled();
  assert.deepEqual(await tab.state((s) => [s.document.layout.rooms.map(({ id }) => id), s.document.redo]), [
    [0, 1, 2],
    "Delete room",
  ]);
});

browserTest("Mend saves what was typed a moment before, and nothing after a refusal", async (world) => {
  const { tab, kit } = await openDemo(world, { empty: true });
  const stored = () => JSON.parse(readFileSync(kit, "utf8")).components.find(({ id }) => id === "room_3").doorhooks[0];
  const before = stored();
  await tab.place(/Room 3/);
  await tab.press("o", "F2");
  await tab.dialog("Mend Room 3").waitFor();
  await tab.delayServer(SLOW_MS);
  const coordinate = (axis) => tab.page.getByRole("group", { name: "Hook 0" }).getByLabel(axis, { exact: true });
  await coordinate("X").fill("500");
  await tab.button("Save to the kit").click();
  await tab.toasts("Nothing was saved").waitFor();
  assert.deepEqual(stored(), before);

  await coordinate("X").fill(String(-before.x));
  await coordinate("Y").fill(String(-before.y));
  await tab.button("Save to the kit").click();
  await tab.toasts("Saved in the kit").waitFor();
  assert.ok(Math.hypot(stored().x - before.x, stored().y - before.y) > 1);
});

browserTest("every refusal is shown, and Saved does not cover it", async (world) => {
  const { tab, map } = await openDemo(world);
  const hall = (await tab.rooms()).findLast(({ name }) => /Hall/.test(name));
  await tab.click(middleOf(hall));
  await field(tab, "Position X").fill("1e30");
  await tab.press("Control+s");
  await tab.toasts("Saved").waitFor();
  await tab.toasts("Position X was not changed").waitFor();
  assert.equal(Number(await field(tab, "Position X").inputValue()), hall.placement.position[0]);

  await tab.press("Escape");
  await tab.type("Name", "Mine");
  writeFileSync(map, "{");
  await tab.button("Load that version").click();
  await tab
    .toasts(/mybase/)
    .filter({ hasNotText: "Saved" })
    .waitFor();
});

browserTest("Undo works after a list, and a switch brings its values back", async (world) => {
  const { tab } = await openDemo(world);
  await field(tab, "Game").focus();
  await field(tab, "Game").selectOption("k2");
  await tab.press("Control+z");
  assert.equal(await tab.state((s) => s.document.redo), "Change map settings");

  await field(tab, "Fog").check();
  await tab.type("Hides all at", 55);
  await field(tab, "Fog").uncheck();
  await field(tab, "Fog").check();
  await tab.settled();
  assert.equal(await tab.state((s) => s.document.settings.fog.far), 55);
});

browserTest("a card that is clicked while an edit is under way places its room", async (world) => {
  const { tab } = await openDemo(world, { empty: true });
  await tab.place(/Junction 2/);
  await tab.cards(/Hall 2/).hover();
  await tab.delayServer(SLOW_MS);
  await tab.page.mouse.down();
  await tab.page.evaluate(async () =>
    (await import(`${location.pathname}core/document.js`)).edit({ key: { key: "module_id", value: "other" } }),
  );
  await tab.page.waitForTimeout(3 * SLOW_MS);
  await tab.page.mouse.up();
  await tab.until((s) => s.document.layout.rooms.length === 2);
});
