// Filling an area: the library, every kind of object, in the plan and in 3D.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTest, openDemo } from "./harness.js";
import { Space } from "./space.js";
import { middleOf } from "./tab.js";

const field = (tab, label) => tab.inspector.getByLabel(label, { exact: true });
const objects = (tab) => tab.state((s) => s.document.layout.markers.flatMap(({ object }) => object ?? []));
const last = async (tab) => (await objects(tab)).reduce((a, b) => (a.id > b.id ? a : b));
const beside = ([x, y], dx, dy) => [x + dx, y + dy];

function near(got, want, within = 0.15) {
  assert.ok(
    want.every((value, axis) => Math.abs(got[axis] - value) <= within),
    `got ${got}, want ${want}`,
  );
}

/** Chooses a card of the library, which is open. */
async function choose(tab, name, kind) {
  const library = tab.dialog("Library");
  if (kind) await library.getByLabel("Kind").selectOption(kind);
  await library.getByRole("button", { name }).click();
  await tab.settled();
}

/** Zooms the plan in on a room, and returns a place on its floor. */
async function visit(tab, room) {
  await tab.page.evaluate(
    async ([x, y]) => (await import(`${location.pathname}plan/plan.js`)).current.plan.camera.jump(x, y, 28),
    middleOf(room),
  );
  await tab.settled();
  const { position, heading } = room.doorways.find(({ joined }) => joined);
  return beside(position, -2.2 * Math.cos((heading * Math.PI) / 180), -2.2 * Math.sin((heading * Math.PI) / 180));
}

browserTest("a base with a quest is made in the editor alone", async (world) => {
  const { tab, map, game } = await openDemo(world, { empty: true });
  await tab.press("g");
  await tab.type("New rooms", 12);
  await tab.type("Loops", 0);
  await tab.until((s) => s.proposal?.added.length === 12);
  await tab.page.waitForSelector("progress", { state: "detached" });
  await tab.button("Keep it").click();
  await tab.settled();
  const rooms = await tab.rooms();
  const vault = rooms.findLast(({ doorways }) => doorways.filter(({ joined }) => joined).length === 1);

  await visit(tab, vault);
  await tab.click(vault.doorways.find(({ joined }) => joined));
  await tab.type("Key", "vault_key");
  await tab.type("Tag", "vault_door");
  assert.ok((await tab.findings()).some(({ id }) => id === "key-nowhere"));

  await tab.press("Shift+B");
  await choose(tab, /dmo_footlocker/, "placeable");
  await tab.click(await visit(tab, vault));
  await tab.button("Add item").click();
  await choose(tab, /vault_key/);
  assert.ok((await tab.findings()).some(({ id }) => id === "key-out-of-reach"));
  await tab.press("Delete", "p");
  await tab.click(await visit(tab, rooms[2]));
  await tab.button("Add item").click();
  await choose(tab, /vault_key/);

  await tab.press("Shift+B");
  await tab.dialog("Library").getByLabel("Kind").selectOption("creature");
  await tab.dialog("Library").getByLabel("Planet").selectOption("Relay Station");
  assert.equal(await tab.button(/Trade Droid/).count(), 0);
  await choose(tab, /Sentry Droid/);
  await tab.click(await visit(tab, rooms[5]));
  await tab.inspector.getByText("relay/rly_cell").waitFor();

  const market = await visit(tab, rooms[1]);
  await tab.press("u");
  await tab.click(market);
  await tab.type("Template", "dmo_trader");
  await tab.type("Name", "Juno");
  await tab.type("Store", "shop");
  await field(tab, "Faction").selectOption("Friendly");
  await tab.press("Escape", "Shift+S");
  await tab.click(beside(market, 0.9, 0.9));
  await tab.type("Tag", "shop");
  await tab.button("Add item").click();
  await tab.dialog("Library").getByLabel("Planet").selectOption("Everywhere");
  await choose(tab, /Medpac/);
  await tab.inspector.getByText("Other fields").click();
  await tab.type("Add field", "MarkUp");
  await tab.type("MarkUp", 120);

  const draw = async (room) => {
    const at = await visit(tab, room);
    await tab.press("Shift+T");
    for (const step of [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ])
      await tab.click(beside(at, ...step));
    return at;
  };
  const mine = await draw(rooms[3]);
  await field(tab, "Trap").selectOption("Minor frag mine");
  await tab.settled();
  await tab.drag(beside(mine, -1, -1), beside(mine, -1.5, -1.25));
  near((await last(tab)).outline[0], [-1.5, -1.25]);
  await draw(rooms[4]);
  await tab.inspector.getByText("Scripts", { exact: true }).click();
  await tab.type("OnEnter", "my_ambush");

  await tab.press("Shift+C");
  await tab.click(await visit(tab, rooms[6]));
  await tab.press("w");
  await tab.click(await visit(tab, rooms[7]));
  await tab.type("Map note", "Barracks");

  const way = rooms.find(({ doorways }) => doorways.some(({ joined }) => !joined));
  await visit(tab, way);
  await tab.click(way.doorways.find(({ joined }) => !joined));
  await field(tab, "Leads to another module").check();
  await field(tab, "Module").fill("relay");
  await tab.button("Pick…").click();
  const { waypoints } = await tab.call("module-plan", "relay");
  await tab.clickInModule(beside(waypoints[0].position, 2, 1));
  await tab.button("Use this place").click();

  const left = (await tab.findings()).filter(({ severity }) => severity !== "note");
  assert.deepEqual(
    left.map(({ message }) => /way back yet|my_ambush/.exec(message)?.[0]),
    ["way back yet", "my_ambush"],
  );
  await tab.press("Control+s");
  await tab.until((s) => !s.document.dirty);
  const saved = JSON.parse(readFileSync(map, "utf8")).rooms.flatMap((room) => room.kotorkit.objects ?? []);
  const settings = saved.toSorted((a, b) => a.id - b.id).map(({ id, position, facing, outline, ...rest }) => rest);
  assert.deepEqual(settings, [
    { kind: "placeable", template: "dmo_footlocker", inventory: ["vault_key"] },
    { kind: "creature", template: "relay/rly_sentry" },
    { kind: "creature", template: "dmo_trader", name: "Juno", faction: 2, store: "shop" },
    { kind: "store", tag: "shop", inventory: ["dmo_medpac"], fields: { MarkUp: 120 } },
    { kind: "trigger", trap: { type: 3 } },
    { kind: "trigger", fields: { ScriptOnEnter: "my_ambush" } },
    { kind: "camera", number: 1, height: 1.65 },
    { kind: "waypoint", note: "Barracks" },
  ]);
  assert.ok(world.place.run("build", map, "--game", game).ok);
});

browserTest("objects are placed, moved and turned in 3D, and a camera is aimed through", async (world) => {
  const { tab } = await openDemo(world, { empty: true });
  await tab.place(/Junction 2/);
  const [room] = await tab.rooms();
  const at = (dx, dy, up = 0) => [...beside(middleOf(room), dx, dy), room.floor + up];
  const space = new Space(tab);
  const drag = async (from, to) => {
    await tab.page.mouse.move(...(await space.pixelOf(from)));
    await tab.page.mouse.down();
    await tab.page.mouse.move(...(await space.pixelOf(to)), { steps: 4 });
    await tab.page.mouse.up();
    await tab.page.waitForTimeout(100);
    await space.settled();
  };
  await space.press("Escape", "2");
  await tab.press("Shift+B");
  await choose(tab, /Sentry Droid/, "creature");
  await drag(at(-1, 0), at(1, 0));
  await tab.until((s) => s.selection.marker > 0);
  await space.settled();
  near([...(await last(tab)).position, (await last(tab)).facing], [...at(-1, 0), 0]);
  assert.ok(await space.view((view) => view.shown.scene.instances.some(({ object, shape }) => object && shape)));

  await drag(at(-1, 0, 1.3), at(1, 1, 1.3));
  await drag(at(1.9, 1), at(1, -1));
  near([...(await last(tab)).position, (await last(tab)).facing], [...at(1, 1), 270]);

  await space.press("Shift+T");
  for (const corner of [at(-1.5, 0), at(0, 0), at(-0.5, 1.5)]) {
    const before = await tab.state((s) => s.corners.length);
    await tab.page.mouse.click(...(await space.pixelOf(corner)));
    await tab.until((s, before) => s.corners.length > before, before);
  }
  await space.press("Enter");
  assert.equal((await last(tab)).outline.length, 3);

  await space.press("Shift+C");
  await drag(at(1, -1), at(1, 1));
  await tab.until((s) => s.document.layout.markers.some(({ kind }) => kind === "camera"));
  await space.settled();
  await space.press("Shift+V");
  near(await space.view((view) => view.lens().eye), at(1, -1, 1.65));
  await drag(at(1, 2, 1.65), at(1, 2, 1));
  assert.ok((await last(tab)).pitch < 85);

  await space.press("Escape", "k");
  await space.press("Shift+C");
  await tab.until((s) => s.document.layout.markers.some(({ object }) => object?.number === 2));
  near((await last(tab)).position, await space.view((view) => view.walker.pose.position));
});

browserTest("Generate makes a dungeon", async (world) => {
  const { tab } = await openDemo(world, { empty: true });
  await tab.press("g");
  await field(tab, "Furnish the rooms").check();
  await tab.button("Add creature").click();
  await choose(tab, /Sentry Droid/);
  await tab.type("Locks", 2);
  const keys = (s) => s.proposal?.layout.markers.flatMap(({ object }) => object?.inventory ?? []).length === 2;
  await tab.until(keys);
  await tab.page.waitForSelector("progress", { state: "detached" });
  await tab.button("Keep it").click();
  assert.deepEqual(
    (await tab.findings()).filter(({ severity }) => severity !== "note"),
    [],
  );
  assert.ok((await objects(tab)).filter(({ kind }) => kind === "creature").length > 5);
});
