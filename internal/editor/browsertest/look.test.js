import assert from "node:assert/strict";
import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { browserTest, openDemo } from "./harness.js";
import { Space } from "./space.js";

/** Returns the shapes of the rooms in the 3D view by their ids. A shape stands for its textures too. */
const shapesIn = (space) =>
  space.view((view) =>
    Object.fromEntries(view.shown.scene.instances.filter(({ kind }) => kind === "room").map((i) => [i.rooms[0], i.shape])),
  );

browserTest("a clicked surface is tinted, replaced, painted and hidden in its room alone", async (tools) => {
  const { tab } = await openDemo(tools);
  await tab.page.setViewportSize({ width: 1200, height: 800 });
  const space = new Space(tab);
  await tab.button("Both").click();
  await space.settled();
  const first = await shapesIn(space);
  let last = first;
  const changed = async () => {
    await space.settled();
    const [before, now] = [last, await shapesIn(space)];
    last = now;
    return Object.keys(now).filter((id) => now[id] !== before[id]);
  };

  await tab.page.mouse.click(...(await space.pixelOf([-17, 0, 0])));
  const surface = tab.inspector.locator("section", { hasText: "Surface" }).first();
  await surface.getByText(/^Mesh \S+, \S+/).waitFor();
  const { room, texture, mesh } = await tab.state((s) => s.surface);

  await surface.getByLabel("Mood").selectOption("alarm");
  assert.deepEqual(await changed(), [String(room)]);

  await surface.getByRole("button", { name: "Texture" }).click();
  await tab.dialog("Texture").getByRole("button", { name: /wall/ }).first().click();
  assert.deepEqual(await changed(), [String(room)]);

  await surface.getByRole("button", { name: "Copy as PNG" }).click();
  await tab.inspector.getByText(`${texture} → ${texture}_my1.png`).waitFor();
  await changed();
  const project = (await tab.state((s) => s.document.path)).replace(/\.indoor$/, ".files");
  assert.ok((await readdir(project)).includes(`${texture}_my1.png`));
  const revision = await tab.state((s) => s.document.revision);
  await writeFile(
    join(project, `${texture}_my1.png`),
    await tab.page.screenshot({ clip: { x: 0, y: 0, width: 64, height: 64 } }),
  );
  while ((await tab.state((s) => s.document.revision)) === revision) await tab.page.waitForTimeout(100);
  assert.deepEqual(await changed(), [String(room)]);

  await surface.getByRole("button", { name: "Hide", exact: true }).click();
  await tab.inspector.getByText(`${mesh} is hidden`).waitFor();
  assert.deepEqual(await changed(), [String(room)]);

  await tab.inspector.getByRole("button", { name: "Reset look" }).click();
  await changed();
  assert.deepEqual(last, first);

  await tab.press("Escape");
  await tab.inspector.getByLabel("Mood").selectOption("night");
  assert.deepEqual(await changed(), Object.keys(first));
  await tab.inspector.getByRole("button", { name: "Restyle" }).click();
  await tab.dialog("Take floors, walls and ceilings from").getByRole("button", { name: "Ember Outpost" }).click();
  await tab.inspector
    .getByText(/ → \w+\//)
    .first()
    .waitFor();
});
