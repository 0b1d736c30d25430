/** @import {State} from "../core/store.js" */
import { api } from "../core/api.js";
import { define } from "../core/commands.js";
import { store } from "../core/store.js";
import { button, iconButton } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { fill, h, rebuilt, text } from "../ui/dom.js";
import { choiceField, note, section } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { pickFolder } from "./files.js";

/** @param {string} game */
export const gameTitle = (game) => ({ k1: "KotOR", k2: "KotOR II" })[game] ?? "the game";

/** Lets the person pick a game, and reports whether they did. */
export async function chooseGame() {
  const path = await pickFolder({
    title: "Choose the game's folder",
    action: "Use this folder",
    folder: store.state.workspace.game,
  });
  return path !== null && Boolean(await api.call("choose-game", { path }));
}

/** Lets the person pick a folder of kits, and reports whether they did. */
export async function addKitFolder() {
  const path = await pickFolder({
    title: "Choose a folder of kits",
    action: "Use this folder",
    folder: store.state.document.folder,
  });
  return path !== null && Boolean(await api.call("add-kit-folder", { path }));
}

/** @param {Readonly<State>} state */
function kitFolders({ workspace }) {
  if (workspace.kitFolders.length === 0) return [note("None yet.")];
  return workspace.kitFolders.map(({ path, added }) => {
    const remove = added && iconButton("close", "Stop using this folder", () => api.call("remove-kit-folder", { path }));
    return h("div", "row", icon("folder"), h("span", "path grow", path), remove);
  });
}

/** @type {[value: string, label: string][]} */
const CODE_PAGES = [
  ["0", "The language's usual one"],
  ["1250", "1250: Czech, Hungarian"],
  ["1251", "1251: Russian, Ukrainian"],
  ["1254", "1254: Turkish"],
];

/** For a fan translation, whose talk table names another language than its own. */
function codePageField() {
  const holder = h("div", "fields");
  /** @param {number} codePage */
  const show = (codePage) => {
    /** @param {string} value */
    const set = (value) =>
      api
        .call("set-code-page", Number(value))
        .then(() => api.call("code-page"))
        .then(show);
    fill(
      holder,
      choiceField("Code page", { get: () => String(codePage), set }, () => [...CODE_PAGES]),
    );
  };
  api.call("code-page").then(show);
  return holder;
}

function showFolders() {
  const dialog = new Dialog("Game and folders", "medium");
  const found = h("div", "row");
  api.call("modules").then((answer) => {
    const use = answer.found.map(({ path, game, edition }) =>
      button(`${gameTitle(game)} (${edition})`, () => api.call("choose-game", { path })),
    );
    fill(found, ...use);
  });
  dialog.show(
    [
      section(
        "Game",
        h(
          "div",
          "row",
          icon("game"),
          text((state) => state.workspace.game || "None", "path grow"),
          button("Choose…", chooseGame),
        ),
        found,
        rebuilt(
          h("div"),
          (state) => state.workspace.game,
          (state) => (state.workspace.game ? [codePageField()] : []),
        ),
      ),
      section(
        "Kits",
        rebuilt(h("div", "fields"), (state) => JSON.stringify(state.workspace.kitFolders), kitFolders),
        h("div", "row", button("Add a folder…", addKitFolder, { icon: "plus" })),
      ),
      note("The editor reads and writes only here, in its own folder, and in the folders of the maps that you open or save."),
    ],
    [button("Done", () => dialog.close(), { kind: "primary" })],
  );
}

define("File", [{ id: "folders", title: "Game and folders…", keys: [","], run: showFolders }]);
