// The whole way, as a newcomer goes it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest } from "./harness.js";
import { corpus, shared } from "./program.js";
import { beyond, middleOf } from "./tab.js";
import { walkThroughDoorway } from "./walk.js";

const modcheck = shared && [join(shared, "tools", "modcheck")].find(existsSync);
const joints = (rooms) => rooms.flatMap((room) => room.doorways).filter((d) => d.joined).length / 2;

async function saveAndInstall(tab) {
  await tab.button("Save").click();
  await tab.button("Save", tab.dialog("Save the map")).click();
  await tab.until((s) => s.document.path && !s.document.dirty);
  await tab.button("Install").click();
  await tab.dialog("myarea is installed").getByText("warp myarea").waitFor();
}

async function journey({ place, open, t }, game, module) {
  const tab = await open((await place.edit("--game", game)).address);
  await tab.button("Make a kit", tab.page.getByRole("group", { name: module })).click();
  await tab.page.addLocatorHandler(tab.button("Go on"), (button) => button.click());
  await tab.place(/[34] doorways/);
  await tab.until((s) => s.document.layout.rooms.length === 1);
  await tab.settled();

  await tab.place(/2 doorways/);
  assert.equal(joints(await tab.rooms()), 1, "a room from the fitting list is joined");

  await tab.press("Escape", "f", "-", "-");
  const target = (await tab.rooms())[0].doorways.find((d) => !d.joined);
  await tab.drag(tab.cards(/2 doorways/).first(), beyond(target, 3), async () => {
    // As a person does, go on outwards until it snaps.
    for (let metres = 3; metres < 25 && !(await tab.snapped()); metres++)
      await tab.page.mouse.move(...(await tab.pixelOf(beyond(target, metres))));
  });
  assert.equal(joints(await tab.rooms()), 2, "a dragged room has snapped");

  await tab.press("Control+z");
  assert.equal((await tab.rooms()).length, 2);
  await tab.press("Control+y");

  const ahead = (await tab.rooms())[0].doorways.find((d) => d.joined);
  await tab.press("Escape");
  await tab.button("Set entry").click();
  await tab.drag(beyond(ahead, -2), beyond(ahead, 6));
  const [entry] = await tab.state((s) => s.document.layout.markers);
  assert.deepEqual([entry.kind, entry.room, entry.facing], ["entry", 0, (Math.round(ahead.heading / 15) * 15) % 360]);

  await walkThroughDoorway(tab);

  await tab.press("Control+s");
  await tab.button("Save", tab.dialog("Save the map")).click();
  await tab.until((s) => s.document.path && !s.document.dirty);
  const map = join(place.home, "maps", "myarea.indoor");
  assert.equal(JSON.parse(readFileSync(map, "utf8")).rooms.length, 3);

  const before = await tab.state((s) => s.document.layout);
  await tab.page.reload();
  await tab.settled();
  assert.deepEqual(await tab.state((s) => s.document.layout), before);

  await tab.button("Install").click();
  await tab.dialog("myarea is installed").getByText("warp myarea").waitFor();
  const installed = join(game, "modules", "myarea.mod");
  assert.ok(place.run("check", installed, "--game", game).ok);
  await t.test("modcheck finds no error", { skip: !modcheck && "modcheck is not beside the repository" }, () => {
    const verdict = spawnSync(modcheck, [installed, "--game", game, "--map", map, "--kits", join(place.home, "kits")], {
      encoding: "utf8",
    });
    assert.equal(verdict.status, 0, verdict.stdout + verdict.stderr);
  });
}

browserTest("from the first run to an installed module", (world) => journey(world, world.place.demo().game, "Ember Outpost"));

browserTest(
  "the same with a retail module",
  (world) => {
    const game = join(world.place.dir, "k1");
    cpSync(join(corpus, "k1"), game, { recursive: true });
    return journey(world, game, "tar_m10aa");
  },
  { skip: !corpus && "KOTORKIT_CORPUS is not set" },
);

browserTest("without a game, ten rooms are saved and installed in under 30 clicks", async ({ place, open, t }) => {
  const tab = await open((await place.edit()).address);
  await tab.page.evaluate(() =>
    addEventListener("pointerdown", () => sessionStorage.setItem("clicks", Number(sessionStorage.clicks ?? 0) + 1), true),
  );
  await tab.dialog().getByText("No game was found").waitFor();
  await tab.button(/Use the demo kit/, tab.dialog()).click();
  await tab.place(/Junction 2/);
  for (const name of ["Hall 2", "Corner 1", "Hall 3", "Junction 1", "Hall 4", "Room 3", "Hall 1", "Hall 2", "Room 4"]) {
    await tab.place(new RegExp(name));
  }
  await tab.settled();
  const rooms = await tab.rooms();
  assert.equal(rooms.length, 10);
  assert.equal(new Set(rooms.map((room) => room.group)).size, 1, "all are joined");
  await tab.button("Show the whole map").click();
  await tab.button("Set the entry point").click();
  await tab.click(middleOf(rooms[0]));
  assert.deepEqual(
    (await tab.findings()).filter(({ severity }) => severity !== "note"),
    [],
  );
  await saveAndInstall(tab);
  const clicks = await tab.page.evaluate(() => Number(sessionStorage.clicks));
  t.diagnostic(`${clicks} clicks`);
  assert.ok(clicks >= 10 && clicks < 30, `${clicks} clicks`);
});

browserTest("a module opens as a map", async ({ place, open }) => {
  const tab = await open((await place.edit("--game", place.demo().game)).address);
  await tab.page.getByLabel("Search modules").fill("station");
  await tab.button("Open as map").click();
  await tab.page.getByText("Copy its rooms").click();
  await tab.until((s) => s.document.layout.rooms.length === 3);
  assert.equal(joints(await tab.rooms()), 2);
});
