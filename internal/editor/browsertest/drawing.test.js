import assert from "node:assert/strict";
import { browserTest, openDemo } from "./harness.js";
import { Space } from "./space.js";

browserTest("a doorway is cut, and rooms are drawn at it, changed and saved", async (tools) => {
  const { tab } = await openDemo(tools);
  const room = (number) => tab.state((s, n) => s.document.layout.rooms[n], number);
  const joints = async (number) => (await room(number)).doorways.filter(({ joined }) => joined).length;

  await tab.press("Shift+H");
  await tab.click([4, -10]);
  const doorway = (await room(2)).doorways.find(({ cut }) => cut);
  assert.equal(doorway.heading, 270);

  // The first corner is off the doorway's line, and snaps to it.
  await tab.press("Shift+Q");
  await tab.drag([0, doorway.position[1] - 0.3], [8, -18]);
  assert.equal(await joints(14), 1);
  await tab.type("Height", "6");
  assert.equal((await room(14)).drawing.height, 6);

  await tab.press("Escape");
  await tab.press("Shift+Q");
  for (const corner of [
    [8, -13],
    [16, -13],
    [13, -15.5],
    [16, -18],
    [8, -18],
  ])
    await tab.click(corner);
  await tab.click([8, -13]);
  assert.deepEqual([await joints(14), await joints(15)], [2, 1], "the shared wall has no doorway");

  await tab.press("Shift+Q");
  await tab.drag([8, -15.5], [10, -15.5]);
  assert.deepEqual([await joints(14), await joints(15)], [1, 0], "the doorway has outlived its neighbour");
  await tab.press("Control+z");
  assert.equal(await joints(15), 1);

  await tab.inspector.getByRole("button", { name: "Save in a kit…" }).click();
  await tab.dialog("Save the room in a kit").getByRole("textbox").fill("Notch");
  await tab.page.keyboard.press("Enter");
  await tab.page.getByText("now in the palette").waitFor();
  assert.ok(await tab.state((s) => s.library.kits.some(({ components }) => components.some(({ name }) => name === "Notch"))));

  await tab.press("V");
  await tab.click(doorway.position);
  await tab.inspector.getByRole("button", { name: "Close the wall again" }).click();
  await tab.settled();
  assert.deepEqual([(await room(2)).doorways.length, await joints(14)], [3, 1]);
});

browserTest("a wall that is clicked in the 3D view is cut, and undo closes it", async (tools) => {
  const { tab } = await openDemo(tools);
  await tab.page.setViewportSize({ width: 1000, height: 520 });
  const space = new Space(tab);
  await space.press("2", "Shift+H");
  const shape = () => space.view((view) => view.shown.scene.instances[2].shape);
  const whole = await shape();

  await tab.page.mouse.move(...(await space.pixelOf([-4, 0, 0])));
  while (!(await space.view((view) => view.builder.toolLines.length))) await space.settled();
  // The camera looks north, and so sees the walls on that side from within.
  const lines = await space.view((view) => view.builder.toolLines);
  const [[x, y]] = lines.filter(([from, to]) => to[0] < from[0] - 0.5).toSorted((a, b) => b[0][1] - a[0][1])[0];
  await tab.page.mouse.click(...(await space.pixelOf([x, y + 0.3, 1])));
  await tab.until((s) => s.tool === "select");
  await space.settled();
  const doorway = (await tab.rooms())[2].doorways.find(({ cut }) => cut);
  assert.ok(Math.hypot(doorway.position[0] - x, doorway.position[1] - y) < 3, `it is at ${doorway.position}`);
  assert.notEqual(await shape(), whole);

  await space.press("Control+z");
  assert.equal(await shape(), whole);
});
