// What is hidden, what is picked from plans and lists, and what the project holds.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { adviceFor } from "../web/core/advice.js";
import { browserTest, openDemo } from "./harness.js";
import { root } from "./program.js";
import { middleOf } from "./tab.js";

const field = (tab, label) => tab.inspector.getByLabel(label, { exact: true });

browserTest("hidden rooms are never selected, and a selected room is never hidden", async (world) => {
  const { tab } = await openDemo(world);
  const rooms = await tab.rooms();
  const hidden = () =>
    tab.state(({ heights: [low, high], document }) =>
      document.layout.rooms.filter(({ floor }) => floor < low || floor > high).map(({ id }) => id),
    );
  await tab.press("Control+a", "y");
  const before = await hidden();
  assert.ok(before.length > 0 && before.length < rooms.length);
  assert.equal(await tab.state((s) => s.selection.rooms.length), rooms.length - before.length);
  await tab.page.getByText(`${before.length} hidden`).waitFor();

  await tab.press("Escape");
  await tab.page.mouse.dblclick(...(await tab.pixelOf(middleOf(rooms.find(({ id }) => !before.includes(id))))));
  await tab.press("Delete");
  assert.deepEqual(
    (await tab.rooms()).map(({ id }) => id),
    before,
  );

  await tab.press("Control+z", "o", ...Array(4).fill("PageDown"));
  const [selected] = await tab.state((s) => s.selection.rooms);
  assert.ok(selected !== undefined && !(await hidden()).includes(selected));
});

browserTest("an overlap is marked, and its row selects the one room to move", async (world) => {
  const { tab } = await openDemo(world, { empty: true });
  await tab.place(/Junction 2/);
  await tab.press("o", "Control+d");
  await tab.type("Position X", 3);
  await tab.press("Escape");
  const { at } = (await tab.findings()).find(({ id }) => id === "rooms-overlap");
  const reddest = await tab.page.evaluate(async (at) => {
    const { map, camera } = (await import(`${location.pathname}plan/plan.js`)).current.plan;
    const [x, y] = camera.toScreen(at);
    const { data } = map.context.getImageData(x - 12, y - 12, 24, 24);
    return Math.max(...Array.from({ length: 24 * 24 }, (_, i) => data[4 * i] - data[4 * i + 2]));
  }, at);
  assert.ok(reddest > 80, "there is no sign on the plan");
  await tab.press("q");
  await tab.button(/runs into/).click();
  assert.deepEqual(await tab.state((s) => s.selection.rooms), [1]);
});

browserTest("a way back and a waypoint are picked on the other module's plan", async (world) => {
  const { tab } = await openDemo(world, { empty: true });
  await tab.place(/Junction 2/);
  await field(tab, "Leads to another module").check();
  await tab.button("Pick…").click();
  await tab.toasts("names no module yet").waitFor();

  const { waypoints, outline } = await tab.call("module-plan", "relay");
  await tab.delayServer(200);
  await field(tab, "Module").fill("relay");
  await tab.button("Pick…").click(); // at once
  await tab.clickInModule([outline[0][0] - 9, outline[0][1] - 4]);
  assert.ok(await tab.button("Use this place").isDisabled());
  await tab.delayServer(0);
  await tab.clickInModule([waypoints[0].position[0] + 2, waypoints[0].position[1] + 1]);
  await tab.button("Use this place").click();
  assert.deepEqual(
    (await tab.findings()).filter(({ severity }) => severity !== "note").map(({ id }) => id),
    ["exit-needs-package"],
  );

  await tab.button("Remove the way back").click();
  await tab.button("Pick a waypoint on its plan").click();
  await tab.clickInModule(waypoints[0].position);
  await tab.button("Use this place").click();
  await tab.button("No problems").waitFor();
  assert.equal(await field(tab, "Arrive at").inputValue(), waypoints[0].tag);
});

browserTest("the list of doors has each model once, with an image, and the room's kit first", async (world) => {
  const { game, kits, map } = world.place.demo();
  for (const id of ["a_copy", "z_copy"]) world.place.run("extract", "outpost", "--id", id, "--game", game, "-o", kits);
  const tab = await world.open((await world.place.edit(map, "--game", game)).address);
  await tab.press("n");
  await tab.button("Door").click();
  const images = tab.dialog("Door").locator("img");
  const models = await tab.state((s) => new Set(s.library.kits.flatMap(({ doors }) => doors.map(({ model }) => model))).size);
  assert.equal(await images.count(), models);
  for (const image of await images.all()) {
    assert.match(await image.getAttribute("src"), /\/door\/outpost\//);
    await image.evaluate((element) => element.decode());
  }
});

browserTest("the project's files are added, listed and dropped, and go along into a new folder", async (world) => {
  const { tab, map } = await openDemo(world);
  await tab.press("Control+p");
  const upload = (name) => ({ name, mimeType: "text/plain", buffer: Buffer.from("void main() {}") });
  await tab
    .dialog("Project")
    .getByLabel("Files to add")
    .setInputFiles([upload("k_one.nss"), upload("k_two.nss")]);
  await tab.button("Drop k_one.nss").click();
  await tab.dialog("Project").getByRole("group", { name: "k_one.nss" }).waitFor({ state: "detached" });
  await tab.button("Done").click();

  await tab.press("Control+Shift+S");
  await tab.button("New folder").click();
  await tab.dialog("New folder").getByLabel("Name").fill("Elsewhere");
  await tab.page.keyboard.press("Enter");
  await tab.page.getByText("No folders or .indoor files here").waitFor();
  const name = tab.page.getByLabel("File name");
  await name.fill(" ");
  await name.press("Enter");
  await name.fill("copy");
  await name.press("Enter");
  await tab.until((s) => s.document.file === "copy.indoor");
  assert.deepEqual(
    ["copy.files/k_one.nss", "copy.files/k_two.nss", "kits/outpost.json", ".indoor"].map((path) =>
      existsSync(join(dirname(map), "Elsewhere", path)),
    ),
    [false, true, true, false],
  );
  assert.ok((await tab.rooms()).every(({ shape }) => shape));
});

browserTest("the next doorway is one where something fits", async (world) => {
  const { tab } = await openDemo(world, { empty: true });
  await tab.place(/Junction 2/);
  for (let i = 0; i < 7; i++) {
    await tab.place(/Junction/);
    assert.ok((await tab.cards(/doorway/).count()) > 0);
  }
});

browserTest("both views fit a small window, with their controls", async (world) => {
  await world.context.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest); // only the layout matters
    };
  });
  const { tab } = await openDemo(world);
  await tab.page.setViewportSize({ width: 1000, height: 720 });
  await tab.press("3", "o", "5", "6", "7");
  const cut = await tab.page.evaluate(() =>
    [...document.querySelectorAll(".pane .floating button, .top-bar button")].flatMap((button) => {
      const [own, around] = [button, button.closest(".pane, .top-bar")].map((element) => element.getBoundingClientRect());
      return button.checkVisibility() && (own.right > around.right || own.bottom > around.bottom) ? [button.title] : [];
    }),
  );
  assert.deepEqual(cut, []);
  const [legends, pane] = await Promise.all(
    [".readouts", ".pane.space"].map((selector) => tab.page.locator(selector).boundingBox()),
  );
  assert.ok(legends.height < pane.height / 5, `${legends.height} of ${pane.height} pixels`);
});

test("no advice in the editor names a flag or a command", () => {
  const rows = readFileSync(join(root, "docs", "findings.md"), "utf8").matchAll(/^\| `([a-z-]+)` \|.*\| (.+) \|$/gm);
  const advice = [...rows].map(([, id, remedy]) => adviceFor(id, remedy));
  assert.ok(advice.length > 100);
  assert.deepEqual(
    advice.filter((words) => /(^|\s)--?[a-z]|`kotorkit/.test(words)),
    [],
  );
});

browserTest("a warning of Finish shows its place", async (world) => {
  const { tab } = await openDemo(world, { empty: true });
  await tab.place(/Hall 2/);
  await tab.press("o", "Control+d");
  const [first] = await tab.rooms();
  await tab.type("Position X", first.placement.position[0] + 1);
  await tab.type("Position Y", first.box[1][1] - first.box[0][1] + 2); // so near that no room fits between them
  await tab.press("Shift+G");
  await tab.inspector.locator("button.finding").first().click();
  const [{ at }, { box }] = await tab.state((s) => [s.proposal.problems[0].finding, s.reveal]);
  assert.ok(Math.hypot(...middleOf({ box }).map((value, axis) => value - at[axis])) < 0.01);
});
