import assert from "node:assert/strict";
import { browserTest, openDemo } from "./harness.js";
import { Space } from "./space.js";

/** Returns the shape of a room in the 3D view, which stands for its light too. */
const shapeOf = (space, room) =>
  space.view((view, id) => view.shown.scene.instances.find(({ kind, rooms }) => kind === "room" && rooms[0] === id).shape, room);

browserTest("a room follows a lamp that is placed, coloured and dragged, and the light is baked", async (tools) => {
  const { tab } = await openDemo(tools);
  await tab.page.setViewportSize({ width: 1200, height: 600 });
  const space = new Space(tab);
  await tab.button("Both").click();
  await space.settled();
  const seen = [await shapeOf(space, 1)];
  const expectNewLight = async (when) => {
    await space.settled();
    const shape = await shapeOf(space, 1);
    assert.ok(!seen.includes(shape), `the light has not changed ${when}`);
    assert.equal(await space.view((view) => view.shown.scene.rough), false);
    seen.push(shape);
  };
  const lamp = () => tab.state((s) => s.document.layout.markers.find(({ kind }) => kind === "lamp"));

  await tab.press("Shift+L");
  await tab.click([-17, 5]);
  await expectNewLight("with a lamp");
  assert.equal((await lamp()).position[2], 2.2);

  await tab.inspector.getByLabel("Colour").fill("#ff2000");
  await tab.settled();
  await expectNewLight("with its colour");

  await tab.drag([-17, 5], [-14.5, 6.5], () => expectNewLight("during the drag"));
  await space.settled();
  assert.ok((await lamp()).position[0] > -15);
  assert.equal((await lamp()).position[2], 2.2);
  await tab.press("Control+z");
  await space.settled();
  assert.equal(await shapeOf(space, 1), seen[2], "undo does not bring the light back");

  await tab.press("Escape");
  await tab.inspector.getByRole("button", { name: "Bake" }).click();
  await tab.dialog("Bake the light").getByRole("button", { name: "Bake", exact: true }).click();
  await tab
    .dialog("Bake the light")
    .getByText(/^Baked \d rooms/)
    .waitFor();
});

browserTest("the 3D view shows what a bake has changed", async (tools) => {
  const { tab } = await openDemo(tools);
  const space = new Space(tab);
  await tab.button("Both").click();
  await space.settled();
  const before = await space.view((view) => view.shown.scene.id);
  await tab.inspector.getByRole("button", { name: "Bake" }).click();
  await tab.dialog("Bake the light").getByRole("button", { name: "Bake", exact: true }).click();
  await tab.dialog("Bake the light").getByRole("button", { name: "Done" }).click();
  await space.settled();
  assert.notEqual(await space.view((view) => view.shown.scene.id), before);
});
