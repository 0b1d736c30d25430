// Takes a screenshot of every screen of the editor.
//
//   npm run screenshots                          the manual's pictures, of the demo game
//   npm run screenshots -- DIR 1920x1080         all screens, light and dark
//   npm run screenshots -- DIR 1280x720 MAP ...  all screens with another map; the rest goes to "kotorkit edit"

import { copyFileSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Place, root } from "./program.js";
import { Space } from "./space.js";
import { beyond, launch, newContext, Tab } from "./tab.js";

const [folder, size = "1280x720", otherMap, ...otherOptions] = process.argv.slice(2);
const inManual = ["start", "fits", "connect", "problems", "way-back", "orbit", "walk"];
const [width, height] = size.split("x").map(Number);
const out = folder ?? join(root, "docs", "pictures");
mkdirSync(out, { recursive: true });

const [place, browser] = [new Place(), await launch()];
try {
  const context = await newContext(browser, { width, height });
  const demo = place.demo();
  const map = otherMap ? join(place.dir, basename(otherMap)) : demo.map;
  if (otherMap) copyFileSync(otherMap, map);
  const options = otherMap ? otherOptions : ["--game", demo.game];
  await firstRun(await Tab.open(context, (await place.edit()).address), "no-game");
  await firstRun(await Tab.open(context, (await place.edit(...options)).address), "start");
  const tab = await Tab.open(context, (await place.edit(map, ...options)).address);
  for (const screens of [selections, ...(folder ? [additions] : []), proposals, problems, windows, inSpace]) await screens(tab);
} finally {
  await browser.close();
  await place.remove();
}

async function screenshot(tab, name) {
  if (!folder && !inManual.includes(name)) return;
  await tab.findings();
  await tab.quiet();
  const extension = name === "walk" ? "jpg" : "png"; // as a PNG it would be half a megabyte
  if (!folder) return tab.page.screenshot({ path: join(out, `editor-${name}.${extension}`) });
  for (const colorScheme of ["light", "dark"]) {
    await tab.page.emulateMedia({ colorScheme });
    await tab.page.screenshot({ path: join(out, `${name}-${colorScheme}.png`) });
  }
}

async function firstRun(tab, name) {
  await screenshot(tab, name);
  await tab.press("Escape");
  await screenshot(tab, `${name}-empty`);
  await tab.page.close();
}

/** Selects a room that has just one neighbour, and returns it. */
async function selectDeadEnd(tab) {
  const rooms = await tab.rooms();
  const index = rooms.findLastIndex(({ doorways }) => doorways.filter((d) => d.joined).length === 1);
  await tab.press("Escape", ...Array(rooms.length - index).fill("Shift+O"));
  return rooms[index];
}

async function selections(tab) {
  await screenshot(tab, "map");
  await tab.press("n");
  if (await tab.state((s) => s.selection.doorways.length === 0)) {
    await selectDeadEnd(tab);
    await tab.press("Delete", "n");
  }
  await tab.cards().nth(3).hover();
  await screenshot(tab, "fits");
  await tab.inspector.getByLabel("Leads to another module").check();
  await pickWayBack(tab);
  await screenshot(tab, "exit");
  await tab.button("Door").click();
  await screenshot(tab, "doors");
  await tab.press("Escape");
  await tab.press("Control+z", "Control+z", "Control+z", "Escape", "o", "o");
  await screenshot(tab, "room");
  await tab.press("F2");
  await screenshot(tab, "mend");
  await tab.press("Escape", "Shift+E");
  await screenshot(tab, "marker");
  await tab.press("Escape");
  await tab.button("Sky").click();
  await screenshot(tab, "skies");
  await tab.press("Escape");
}

/** Picks the first door of another module that can be taken over, or else a place near its first waypoint. */
async function pickWayBack(tab) {
  const { modules } = await tab.call("catalogue");
  const module = ["relay", "danm13"].find((name) => modules.includes(name)) ?? modules[0];
  const { doors, waypoints } = await tab.call("module-plan", module);
  await tab.type("Module", module);
  const drawn = tab.page.waitForResponse(/thumbnail\/module/, { timeout: 90_000 });
  await tab.button("Pick…").click();
  await tab.clickInModule(doors.find(({ use }) => !use)?.position ?? waypoints[0].position.map((value) => value + 1.5));
  await drawn;
  await screenshot(tab, "way-back");
  await tab.button("Use this place").click();
  await tab.findings();
}

/** Adds an object and a drawn room, and takes them away again. */
async function additions(tab) {
  await tab.press("Escape", "f", "Shift+B");
  await tab.dialog("Library").getByLabel("Kind").selectOption("placeable");
  const first = tab.dialog("Library").locator(".card").first();
  await first.waitFor({ timeout: 90_000 });
  await screenshot(tab, "library");
  await first.click();
  const [{ box }] = await tab.rooms();
  await tab.click(beyond((await tab.rooms())[0].doorways[0], -2));
  await screenshot(tab, "object");
  await tab.press("Escape", "Escape", "Shift+Q");
  await tab.drag([box[0][0] - 14, box[1][1]], [box[0][0] - 4, box[1][1] + 8]);
  await screenshot(tab, "drawn");
  await tab.press("Control+z", "Control+z", "Escape", "Escape");
}

async function proposals(tab) {
  for (const [name, keys] of Object.entries({
    generate: ["g"],
    finish: ["Shift+G"],
    connect: ["o", "o", "o", "o", "o", "o", "Delete", "n", "a", "c"],
  })) {
    await tab.press("Escape", "Escape", "f", ...keys);
    await tab.inspector.getByRole("progressbar").waitFor({ state: "detached" });
    await screenshot(tab, name);
  }
  await tab.press("Escape", "Escape", "Control+z", "f");
}

async function problems(tab) {
  const room = await selectDeadEnd(tab);
  const doorway = room.doorways.find((d) => d.joined);
  await tab.type("Position X", room.placement.position[0] + beyond(doorway, -0.6)[0] - doorway.position[0] + 0.3);
  await tab.type("Position Y", room.placement.position[1] + beyond(doorway, -0.6)[1] - doorway.position[1]);
  await tab.press("q", "F8");
  await screenshot(tab, "problems");
  await tab.press("Control+z", "Control+z", "q", "Escape", "f");
}

async function windows(tab) {
  await tab.button("File").click();
  await screenshot(tab, "menu");
  const keys = {
    keys: "?",
    "save-as": "Control+Shift+S",
    kits: "Control+k",
    folders: ",",
    export: "Control+e",
    project: "Control+p",
    bake: "Control+Shift+L",
  };
  for (const [name, key] of Object.entries(keys)) {
    await tab.press("Escape", key);
    await screenshot(tab, name);
  }
  await tab.press("Escape", otherMap ? "b" : "i"); // another game is never written to
  await tab.dialog(/ (is|was not) /).waitFor();
  await screenshot(tab, "install");
}

async function inSpace(tab) {
  const space = new Space(tab);
  await tab.press("Escape", "Escape");
  await space.press("2", "o", "o", "o", "6");
  await screenshot(tab, "orbit");
  if (folder) {
    await space.press("3", "5", "7", "y");
    await screenshot(tab, "both");
    await space.press("2", "5", "7");
    await tab.button("Show all heights").click();
  }
  await space.press("6", "k");
  await space.view((view) => view.walker.turn(165, 4));
  await space.settled();
  await screenshot(tab, "walk");
  if (!folder) return;
  await space.press("3");
  await screenshot(tab, "walk-both");
}
