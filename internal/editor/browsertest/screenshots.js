// Pictures every screen of the editor.
//
//   npm run screenshots                          the manual's pictures, of the demo game
//   npm run screenshots -- DIR 1920x1080         all screens
//   npm run screenshots -- DIR 1280x720 MAP ...  all screens with another map; the rest goes to "kotorkit edit"

import { copyFileSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Place, root } from "./program.js";
import { Space } from "./space.js";
import { beyond, launch, middleOf, Tab } from "./tab.js";

const [folder, size = "1280x720", otherMap, ...otherOptions] = process.argv.slice(2);
const inManual = ["start", "fits", "connect", "problems", "orbit", "walk"];
const [width, height] = size.split("x").map(Number);
const out = folder ?? join(root, "docs", "pictures");
mkdirSync(out, { recursive: true });

const [place, browser] = [new Place(), await launch()];
try {
  const context = await browser.newContext({ viewport: { width, height }, reducedMotion: "reduce" });
  const demo = place.demo();
  const map = otherMap ? join(place.dir, basename(otherMap)) : demo.map;
  if (otherMap) copyFileSync(otherMap, map);
  const options = otherMap ? otherOptions : ["--game", demo.game];
  await firstRun(await Tab.open(context, (await place.edit()).address), "no-game");
  await firstRun(await Tab.open(context, (await place.edit(...options)).address), "start");
  const tab = await Tab.open(context, (await place.edit(map, ...options)).address);
  for (const screens of [selections, proposals, problems, windows, inSpace]) await screens(tab);
} finally {
  await browser.close();
  await place.remove();
}

async function picture(tab, name) {
  if (!folder && !inManual.includes(name)) return;
  await tab.quiet();
  const extension = name === "walk" ? "jpg" : "png"; // as a PNG it would be half a megabyte
  await tab.page.screenshot({ path: join(out, `${folder ? "" : "editor-"}${name}.${extension}`) });
}

async function firstRun(tab, name) {
  await picture(tab, name);
  await tab.press("Escape");
  await picture(tab, `${name}-empty`);
  await tab.page.close();
}

async function selections(tab) {
  await picture(tab, "map");
  await tab.press("n");
  await tab.cards().nth(3).hover();
  await picture(tab, "fits");
  await tab.inspector.getByLabel("Leads to another module").check();
  await tab.type("Module", "relay");
  await tab.inspector.getByLabel("Add a way back").check();
  await picture(tab, "exit");
  await tab.press("Control+z", "Control+z", "Control+z", "Escape", "o", "o");
  await picture(tab, "room");
  await tab.press("F2");
  await picture(tab, "mend");
  await tab.press("Escape", "Shift+E");
  await picture(tab, "marker");
}

async function proposals(tab) {
  for (const [name, keys] of Object.entries({
    generate: ["g"],
    finish: ["Shift+G"],
    connect: ["o", "o", "o", "o", "o", "o", "Delete", "n", "a", "c"],
  })) {
    await tab.press("Escape", "Escape", "f", ...keys);
    await tab.inspector.getByRole("progressbar").waitFor({ state: "detached" });
    await picture(tab, name);
  }
  await tab.press("Escape", "Escape", "Control+z", "f");
}

async function problems(tab) {
  const room = (await tab.rooms()).findLast(({ doorways }) => doorways.filter((d) => d.joined).length === 1);
  const doorway = room.doorways.find((d) => d.joined);
  await tab.click(middleOf(room));
  await tab.type("Position X", room.placement.position[0] + beyond(doorway, -0.6)[0] - doorway.position[0] + 0.3);
  await tab.type("Position Y", room.placement.position[1] + beyond(doorway, -0.6)[1] - doorway.position[1]);
  await tab.press("q", "F8");
  await picture(tab, "problems");
  await tab.press("Control+z", "Control+z", "q", "Escape", "f");
}

async function windows(tab) {
  await tab.button("File").click();
  await picture(tab, "menu");
  const keys = { keys: "?", "save-as": "Control+Shift+S", kits: "Control+k", folders: ",", export: "Control+e" };
  for (const [name, key] of Object.entries(keys)) {
    await tab.press("Escape", key);
    await picture(tab, name);
  }
  await tab.press("Escape", otherMap ? "b" : "i"); // another game is never written to
  await tab.dialog(/ (is|was not) /).waitFor();
  await picture(tab, "install");
}

async function inSpace(tab) {
  const space = new Space(tab);
  await tab.press("Escape", "Escape");
  await space.press("2", "o", "o", "o", "6");
  await picture(tab, "orbit");
  await space.press("6", "k");
  await space.view((view) => view.walker.turn(165, 4));
  await space.settled();
  await picture(tab, "walk");
}
