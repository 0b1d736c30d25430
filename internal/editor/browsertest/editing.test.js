import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { browserTest, openDemo } from "./harness.js";
import { beyond, middleOf } from "./tab.js";

const saved = async (tab, map) => {
  await tab.press("Control+s");
  return JSON.parse(readFileSync(map, "utf8"));
};
const leafOf = (rooms) => rooms.findLastIndex(({ doorways }) => doorways.length === 1);
const placements = async (tab) => (await tab.rooms()).map((room) => room.placement);

browserTest("a drag is one step, snaps back with a turn, and Escape cancels it", async (world) => {
  const { tab } = await openDemo(world);
  await tab.press("-", "-");
  const [rooms, before] = [await tab.rooms(), await placements(tab)];
  const leaf = leafOf(rooms);
  const away = beyond(rooms[leaf].doorways[0], -22);
  await tab.drag(middleOf(rooms[leaf]), away, () => tab.page.keyboard.press("Escape"));
  assert.equal(await tab.state((s) => s.document.undo), "");

  await tab.drag(middleOf(rooms[leaf]), away);
  assert.equal((await tab.rooms())[leaf].doorways[0].joined, undefined);
  await tab.press("r");
  assert.equal((await placements(tab))[leaf].rotation, (before[leaf].rotation + 270) % 360);
  await tab.drag(middleOf((await tab.rooms())[leaf]), middleOf(rooms[leaf]));
  assert.deepEqual(await placements(tab), before);
  await tab.press("Control+z", "Control+z", "Control+z");
  assert.deepEqual(await tab.state((s) => [s.document.undo, s.document.dirty]), ["", false]);
});

browserTest("selecting, copying, mirroring and deleting", async (world) => {
  const { tab } = await openDemo(world);
  const rooms = await tab.rooms();
  const selected = () => tab.state((s) => s.selection.rooms.toSorted((a, b) => a - b));
  await tab.click(middleOf(rooms[0]));
  await tab.click(middleOf(rooms[2]), "Shift");
  assert.deepEqual(await selected(), [0, 2]);
  await tab.press("Control+c", "Control+v", "m");
  assert.deepEqual(await selected(), [rooms.length, rooms.length + 1]);
  assert.equal(await tab.state((s) => s.document.undo), "Mirror 2 rooms");
  await tab.press("Control+d");
  await Promise.all([tab.page.keyboard.press("Delete"), tab.press("Delete")]);
  assert.equal((await tab.rooms()).length, rooms.length + 2, "a second Delete hits nothing");
  await tab.press("Control+z", "Control+z", "Control+z", "Control+z", "f", "-");

  await tab.page.mouse.dblclick(...(await tab.pixelOf(middleOf(rooms[0]))));
  assert.equal((await selected()).length, rooms.length);
  await tab.press("Escape");
  const [xs, ys] = [0, 1].map((axis) => rooms.flatMap(({ box }) => [box[0][axis], box[1][axis]]));
  await tab.drag([Math.min(...xs) - 6, Math.min(...ys) - 6], [Math.max(...xs), Math.max(...ys)]);
  assert.equal((await selected()).length, rooms.length);

  await tab.press("Escape", "y", "Control+a");
  assert.ok((await selected()).length < rooms.length, "the height filter hides the other level");
});

browserTest("hovering a fit shows it, R cycles its ways, and keys alone can place it", async (world) => {
  const { tab } = await openDemo(world, { empty: true });
  await tab.place(/Junction 2/);
  await tab.cards(/Corner 1/).hover();
  const first = await tab.state((s) => s.ghost.placement);
  await tab.press("r");
  const second = await tab.state((s) => s.ghost.placement);
  assert.notDeepEqual(second, first);
  await tab.place(/Corner 1/);
  assert.equal((await placements(tab))[1].rotation, second.rotation);

  await tab.page.mouse.move(0, 0);
  await tab.press("n", "/");
  await tab.page.keyboard.type("hall");
  await tab.press("Enter", "ArrowRight", "Enter");
  const rooms = await tab.rooms();
  assert.match(rooms[2].name, /Hall/);
  assert.equal(rooms[2].group, rooms[0].group);
});

browserTest("every setting reaches the file", async (world) => {
  const { tab, map } = await openDemo(world, { empty: true });
  await tab.place(/Junction 2/);
  await tab.place(/Hall 2/);
  await tab.press("Escape");
  const field = (label) => tab.inspector.getByLabel(label, { exact: true });
  await tab.inspector.getByText("Name in other languages").click();
  await tab.inspector.getByText("Name for a female player").click();
  await tab.type("German, feminine", "Grotte");
  await field("Fog").check();
  const typed = { Name: "Añejo", German: "Höhle", "Module id": "cave", Lighting: "#ff0000", "Hides all at": 55, Music: 7 };
  for (const [label, value] of Object.entries(typed)) await tab.type(label, value);
  await field("Game").selectOption("k2");
  const [sky] = await tab.state((s) => s.library.kits[0].skies);
  await tab.choose("Sky", sky);
  await field("Load screen").setInputFiles({ name: "cave.png", mimeType: "image/png", buffer: await tab.page.screenshot() });
  await tab.until((s) => s.document.settings.loadScreen);

  const [junction, hall] = await tab.rooms();
  await tab.click(junction.doorways.find((d) => d.joined));
  await tab.choose("Door", await tab.state((s) => s.library.kits[0].doors[1].model));
  await field("Locked").check();
  await tab.click(junction.doorways.find((d) => !d.joined));
  await field("Leads to another module").check();
  await tab.type("Module", "relay");
  await tab.type("Arrive at", "wp_arrival");
  await tab.press("p");
  await tab.click(middleOf(hall));
  await tab.type("Template", "dmo_footlocker");
  await tab.drag(middleOf(hall), middleOf(junction));

  const file = await saved(tab, map);
  assert.deepEqual(
    [file.name[0], file.name[4], file.warp, file.lighting, file.target_game_type, file.skybox],
    ["Añejo", "Höhle", "cave", [1, 0, 0], true, sky],
  );
  assert.deepEqual([file.kotorkit.fog.far, file.kotorkit.sound.music, file.kotorkit.load_screen], [55, 7, "cave.png"]);
  assert.equal(file.name[5], "Grotte");
  assert.ok(statSync(join(dirname(map), "cave.png")).size > 0);
  const { doorways, objects } = file.rooms[0].kotorkit;
  assert.deepEqual(
    doorways.map(({ hook: _, ...setting }) => setting),
    [{ door: { kit: "outpost", index: 1 }, locked: true }, { exit: { module: "relay", waypoint: "wp_arrival" } }],
  );
  assert.deepEqual([objects[0].kind, objects[0].template], ["placeable", "dmo_footlocker"]);
});

browserTest("a problem is counted, visited and fixed", async (world) => {
  const { tab } = await openDemo(world);
  const [rooms, before] = [await tab.rooms(), await placements(tab)];
  const leaf = leafOf(rooms);
  await tab.click(middleOf(rooms[leaf]));
  await tab.type("Position Z", before[leaf].position[2] + 0.5);
  await tab.press("Escape");
  await tab.button(/\d warning/).click();
  await tab.button(/not joined and both get closed/).click();
  assert.ok(await tab.state((s, leaf) => s.selection.doorways[0].room === leaf, leaf));
  const join = tab.button("Join them", tab.page.getByRole("region", { name: "Problems" }));

  // The server refuses an edit of an older state, and that must be told.
  const asIfOlder = (route) => route.continue({ postData: { ...route.request().postDataJSON(), revision: 1 } });
  await tab.page.route("**/api/edit", asIfOlder, { times: 1 });
  await join.click();
  await tab.toasts(/changed/).waitFor();

  await join.click();
  await tab.button("No problems").waitFor();
  assert.deepEqual(await placements(tab), before);
});

browserTest("Generate, Connect and Finish are previews until kept, and one step each", async (world) => {
  const { tab } = await openDemo(world, { empty: true });
  const proposal = async (other) => {
    await tab.until((s, other) => s.proposal && s.proposal.id !== other?.id, other);
    return tab.state((s) => s.proposal);
  };
  await tab.button("Generate").click();
  const first = await proposal();
  await tab.button("Again").click();
  assert.notDeepEqual((await proposal(first)).layout, first.layout);
  await tab.press("Escape");
  assert.deepEqual(await tab.state((s) => [s.proposal, s.document.layout.rooms.length]), [null, 0]);
  await tab.press("g");
  const shown = await proposal();
  await tab.press("Enter");
  assert.deepEqual(await tab.state((s) => s.document.layout), shown.layout);
  assert.equal(shown.layout.rooms.length, 20);

  const hall = (await tab.rooms()).find(({ name, doorways }) => /Hall/.test(name) && doorways.every((d) => d.joined));
  await tab.click(middleOf(hall));
  await tab.press("Delete");
  const ends = (await tab.rooms())
    .flatMap((room) => room.doorways)
    .filter((d) =>
      hall.doorways.some((old) => Math.hypot(d.position[0] - old.position[0], d.position[1] - old.position[1]) < 0.1),
    );
  await tab.click(ends[0]);
  await tab.click(ends[1], "Shift");
  await tab.button("Connect").click();
  const best = await proposal();
  await tab.press("ArrowRight");
  await proposal(best);
  await tab.button("Keep it").click();
  await tab.settled();
  assert.equal(new Set((await tab.rooms()).map((room) => room.group)).size, 1);
  await tab.press("Control+z", "Control+z", "Control+z");
  assert.equal((await tab.rooms()).length, 0);

  await tab.place(/Hall 2/);
  await tab.button("Finish").click();
  await proposal();
  await tab.button("Keep it").click();
  await tab.settled();
  assert.ok((await tab.rooms())[0].doorways.every((d) => d.joined));
  assert.equal(await tab.state((s) => s.document.undo), "Finish");
});

browserTest("the three exports", async (world) => {
  const { tab, map } = await openDemo(world);
  for (const [extension, magic] of Object.entries({ zip: "PK", glb: "glTF", png: "\x89PNG" })) {
    await tab.button("Export").click();
    await tab.button(new RegExp(`\\.${extension}`)).click();
    await tab.page.getByLabel("File name").fill("out");
    await tab.page.keyboard.press("Enter");
    await tab.button("Done", tab.dialog("The map is exported")).click();
    assert.ok(readFileSync(join(dirname(map), `out.${extension}`), "latin1").startsWith(magic));
  }
});

browserTest("a kit is mended", async (world) => {
  const { tab, kit } = await openDemo(world, { empty: true });
  await tab.place(/Junction 2/);
  await tab.press("o", "F2");
  const dialog = tab.dialog("Mend Junction 2");
  const hook = (index) => dialog.getByRole("group", { name: `Hook ${index}` });
  await dialog.getByLabel("Name").fill("Crossing");
  await tab.choose("Door", await tab.state((s) => s.library.kits[0].doors[1].model), hook(1));
  await tab.button("Remove hook 0").click();
  await hook(3).waitFor({ state: "detached" });
  const stored = () => JSON.parse(readFileSync(kit, "utf8")).components.find(({ id }) => id === "junction_2");
  const [removed] = stored().doorhooks;

  const { x, y, width, height } = await dialog.locator("canvas").boundingBox();
  await tab.page.mouse.click(x + width / 2 + removed.x * 40, y + height / 2 - removed.y * 40);
  await hook(3).waitFor();
  await tab.button("Save to the kit").click();
  await tab.cards(/Crossing/).waitFor();
  const { name, doorhooks } = stored();
  assert.deepEqual([name, doorhooks.length, doorhooks[0].door], ["Crossing", 4, 1]);
  assert.ok(Math.hypot(doorhooks[3].x - removed.x, doorhooks[3].y - removed.y) < 0.01, "the new hook has found the doorway");
});

browserTest("every action has a key in the list, and every control a name", async (world) => {
  const { tab } = await openDemo(world);
  for (const key of ["Escape", "n", "o", "Shift+E", "g", "?"]) {
    await tab.press(key);
    assert.doesNotMatch(
      await tab.page.locator("body").ariaSnapshot(),
      /- (button|textbox|combobox|checkbox|slider|spinbutton)(:| \[|$)/m,
    );
  }
  const commands = await tab.page.evaluate(async () =>
    [...(await import(`${location.pathname}core/commands.js`)).commands.values()].map(({ title, keys }) => ({ title, keys })),
  );
  const listed = await tab.dialog("Keys and mouse").getByRole("term").allTextContents();
  assert.ok(commands.length > 50);
  assert.deepEqual(
    commands.filter(({ title, keys }) => keys.length === 0 || !listed.includes(title)),
    [],
  );
});

browserTest("the game's code page is kept", async (world) => {
  const { tab } = await openDemo(world);
  await tab.press(",");
  const saving = tab.page.waitForResponse(/set-code-page/);
  await tab.page.getByLabel("Code page").selectOption("1251");
  await saving;
  await tab.page.getByRole("button", { name: "Done" }).click();
  await tab.press(",");
  assert.equal(await tab.page.getByLabel("Code page").inputValue(), "1251");
});
