// The first screen: where to begin, and what was worked on last.

/** @import {IconName} from "../ui/icons.js" */
import { browseAndOpen, open } from "../actions/files.js";
import { define } from "../core/commands.js";
import { store } from "../core/store.js";
import { plural } from "../core/words.js";
import { Dialog } from "../ui/dialog.js";
import { h, rebuilt } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { runIn } from "./job.js";
import { moduleList, openModuleFile } from "./modules.js";

/**
 * Makes the demo game and its kit, and returns the path of its map.
 * @returns {Promise<string>}
 */
export async function useDemo() {
  const dialog = new Dialog("Making the demo kit", "small");
  return runIn(dialog, "demo", {}).finally(() => dialog.close());
}

/** @param {Dialog} dialog */
function ways(dialog) {
  /** @type {(sign: IconName, title: string, detail: string, act: () => Promise<unknown>) => HTMLElement} */
  const way = (sign, title, detail, act) =>
    h(
      "button",
      { type: "button", class: "list-row way", title: detail, onclick: async () => (await act()) && dialog.close() },
      icon(sign),
      h("span", "grow", title, h("small", {}, detail)),
    );
  const { recent, orphans } = store.state.workspace;
  const unsaved = orphans.map(({ id, name, rooms, changed }) =>
    way("history", name, `${plural(rooms, "room")}, left unsaved on ${new Date(changed).toLocaleDateString()}`, () =>
      open({ draft: id }),
    ),
  );
  return [
    h("h3", {}, "Begin"),
    way("file", "New map", "An empty plan, and your kits", () => open({})),
    way("folder", "Open a map…", "Also from the Holocron Toolset", browseAndOpen),
    way("game", "Open a module…", "Anybody's, to walk, repair or extend", openModuleFile),
    way("cube", "Use the demo kit", "Thirteen rooms that need no game", useDemo),
    way("plan", "Open the demo map", "A small base to look around in", async () => open({ path: await useDemo() })),
    recent.length + unsaved.length > 0 && h("h3", {}, "Recent"),
    ...unsaved,
    ...recent.map(({ name, path }) => way("history", name, path, () => open({ path }))),
  ];
}

export function showStart() {
  const dialog = new Dialog("Welcome to kotorkit", "start");
  const left = rebuilt(
    h("div", "ways"),
    ({ workspace }) => JSON.stringify([workspace.recent, workspace.orphans]),
    () => ways(dialog),
  );
  const lead = h("p", "muted intro", "Snap ready rooms together, walk through them, and put the new area in the game.");
  dialog.show([lead, left, moduleList(dialog)]);
}

define("File", [{ id: "start", title: "Start screen and recent maps", keys: ["Home"], run: showStart }]);
