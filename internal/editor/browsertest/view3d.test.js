import assert from "node:assert/strict";
import { browserTest, openDemo } from "./harness.js";
import { Space } from "./space.js";
import { walkThroughDoorway } from "./walk.js";

// In the demo's map, rooms 0, 1 and 2 lie from west to east along y = 0, with an open seam at x = -20 and a
// door at x = -12. The entry is in room 0, and faces east.
const IN_HALL = [-16, 0, 0];
const IN_ROTUNDA = [-7, 0, 0];

/** Opens the demo in a small window, which software can draw in good time. */
async function openSpace(tools, options) {
  const { tab } = await openDemo(tools, options);
  await tab.page.setViewportSize({ width: 1000, height: 520 });
  return { tab, page: tab.page, space: new Space(tab) };
}

const place = (space) => space.view((view) => view.walker.stance.spot.at);
const eye = (space) => space.view((view) => view.lens().eye);

browserTest("a walk passes an open seam and a door, which opens", async (tools) => {
  const { tab, space } = await openSpace(tools);
  await walkThroughDoorway(tab);

  await space.press("k");
  assert.deepEqual(await place(space), [-24, 0, 0]);
  await space.view((view) => {
    view.addEventListener("drawn", () => {
      view.sawOpenDoor ||= view.builder.frame(view.lens()).items.some(({ cut, leafCut }) => leafCut < cut);
    });
  });
  await space.holdUntil("w", /^number 2$/);
  assert.ok(await space.view((view) => view.sawOpenDoor));
  assert.equal(await tab.state((s) => s.tool), "select", "W must not also pick the waypoint tool");
});

browserTest("a locked door stops a walk until it is unlocked", async (tools) => {
  const { tab, page, space } = await openSpace(tools);
  await tab.click([-12, 0]);
  await tab.inspector.getByLabel("Locked").check();
  await tab.settled();
  await tab.button("3D").click();
  await space.settled();
  await page.mouse.dblclick(...(await space.pixelOf(IN_HALL)));
  await space.pane.getByText(/^number 1$/).waitFor();

  await space.view((view) => view.walker.turn(-(Math.atan2(...view.lens().axes.ahead.slice(0, 2).reverse()) * 180) / Math.PI, 0));
  await space.holdUntil("w", "This door is locked.");
  await page.keyboard.down("w");
  await page.waitForTimeout(2000);
  await page.keyboard.up("w");
  assert.ok((await place(space))[0] < -12);

  await space.press("Control+z");
  await space.holdUntil("w", /^number 2$/);
});

browserTest("the selection is shared with the plan", async (tools) => {
  const { tab, page, space } = await openSpace(tools);
  await tab.click([-16, 5]);
  assert.deepEqual(await tab.state((s) => s.selection.rooms), [1]);
  await space.press("2");
  const highlighted = await space.screenshot();
  await space.press("Escape");
  const plain = await space.screenshot();
  assert.ok(!plain.equals(highlighted), "the plan's selection does not show");

  await page.mouse.click(...(await space.pixelOf(IN_HALL)));
  await tab.until((s) => String(s.selection.rooms) === "1");
  await page.keyboard.down("Shift");
  await page.mouse.click(...(await space.pixelOf(IN_ROTUNDA)));
  await page.keyboard.up("Shift");
  await tab.until((s) => String(s.selection.rooms) === "1,2");
  await page.mouse.click(...(await space.pixelOf([-24, 0, 1.3])));
  await tab.until((s) => s.selection.marker === -1);
  await space.press("Escape");
  assert.ok(plain.equals(await space.screenshot()));

  await space.press("o", "o");
  const far = await eye(space);
  await space.press("Shift+F");
  assert.ok((await eye(space))[2] < far[2] / 2, "the selection is not framed");
});

browserTest("mouse and keys move the camera, and overlays come and go", async (tools) => {
  const { page, space } = await openSpace(tools);
  await space.press("2");
  const plain = await space.screenshot();
  await space.press("o");
  for (const key of ["5", "6", "h", "l"]) {
    const before = await space.screenshot();
    await space.press(key);
    assert.ok(!before.equals(await space.screenshot()), `${key} changes nothing`);
    await space.press(key);
  }
  await space.press("7");
  await space.pane.getByText(/Draws \d+ of 14 rooms/).waitFor();
  await space.press("7", "Escape");
  assert.ok(plain.equals(await space.screenshot()));

  const [x, y] = await space.pixelOf(IN_HALL);
  const drag = (button) => async () => {
    await page.mouse.move(x, y);
    await page.mouse.down({ button });
    await page.mouse.move(x + 40, y + 10);
    await page.mouse.up({ button });
  };
  const keys = ["Alt+ArrowLeft", "Shift+ArrowUp", "+"].map((key) => () => page.keyboard.press(key));
  for (const gesture of [drag("left"), drag("right"), () => page.mouse.wheel(0, 200), ...keys]) {
    const before = await eye(space);
    await gesture();
    await space.settled();
    assert.notDeepEqual(await eye(space), before, String(gesture));
  }
});

browserTest("an edit resends only placements, and a still view is not drawn", async (tools) => {
  const { tab, page, space } = await openSpace(tools);
  await space.press("2", "Control+a");
  const asked = [];
  page.on("request", (request) => asked.push(request.url().split("/api/")[1]));
  await space.press("PageUp");
  assert.equal(await space.view((view) => view.shown.scene.instances[0].origin[2]), (await tab.rooms())[0].placement.position[2]);
  assert.ok(asked.includes("3d/scene") && !asked.includes("3d/textures"), String(asked));

  const frames = await space.view(async (view) => {
    let count = 0;
    view.addEventListener("drawn", () => count++);
    await new Promise((done) => setTimeout(done, 700));
    return count;
  });
  assert.ok(frames <= 1, `${frames} frames were drawn`); // one may have been put off while loading
});

browserTest("a lost context gives a message, and comes back", async (tools) => {
  const { space } = await openSpace(tools);
  await space.press("2");
  const before = await space.screenshot();
  const message = space.pane.getByText("dropped the 3D view");
  // The first time the browser gives the context back, and the second time it does not.
  for (const givenBack of [true, false]) {
    const losing = await space.surface.evaluateHandle((surface) =>
      surface.firstChild.getContext("webgl2").getExtension("WEBGL_lose_context"),
    );
    await losing.evaluate((extension) => extension.loseContext());
    await message.waitFor();
    if (givenBack) await losing.evaluate((extension) => extension.restoreContext());
    await message.waitFor({ state: "hidden" });
    await space.settled();
    assert.ok(before.equals(await space.screenshot()));
  }
});

browserTest("without WebGL there is a message, and the plan works", async (tools) => {
  await tools.context.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
  const { tab, space } = await openSpace(tools);
  await tab.press("3");
  await space.pane.getByText("The 3D view needs WebGL 2").waitFor();
  await tab.press("k");
  await tab.until((s) => s.space.walk === null);
  await tab.press("f");
  await tab.click([0, 1]);
  await tab.press("Delete");
  assert.equal((await tab.rooms()).length, 13);
});

browserTest("a walker keeps the keyboard, moves with its room, and shows in the plan", async (tools) => {
  const { tab, space } = await openSpace(tools);
  await tab.page.setViewportSize({ width: 1000, height: 720 });
  await space.press("3", "k");
  await tab.click(IN_HALL);
  await space.press("e", "r", "Delete");
  assert.deepEqual(await tab.state((s) => [s.tool, s.document.undo]), ["select", ""]);
  await space.holdUntil("w", /^number 1$/);
  assert.equal(await tab.state((s) => s.tool), "select");

  await space.settled();
  const [x, y] = await place(space);
  await tab.type("Position Y", (await tab.rooms())[1].placement.position[1] + 50);
  await space.settled();
  const shown = await tab.page.evaluate(
    async () => (await import(`${location.pathname}core/walker-pose.js`)).walkerPose.now.position,
  );
  assert.ok(Math.hypot(shown[0] - x, shown[1] - y - 50) < 0.5, `from ${x} ${y} to ${shown}`);
});
