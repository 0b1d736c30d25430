// The game's modules, each of which can become a kit or a map.

/** @import {State} from "../core/store.js" */
/** @import {Extracted} from "../core/types.js" */
import { leave } from "../actions/files.js";
import { api, isRefusal } from "../core/api.js";
import { define } from "../core/commands.js";
import { store } from "../core/store.js";
import { matches, plural } from "../core/words.js";
import { button } from "../ui/buttons.js";
import { ask, Dialog } from "../ui/dialog.js";
import { fill, h, rebuilt } from "../ui/dom.js";
import { findingList, findingOf, findingRow } from "../ui/findings.js";
import { icon } from "../ui/icons.js";
import { confirmDone } from "../ui/toast.js";
import { pickFile } from "./files.js";
import { addKitFolder, chooseGame, gameTitle } from "./folders.js";
import { runIn } from "./job.js";

/** @typedef {{module?: string, path?: string, mode?: string, force?: boolean, discard?: boolean}} Source */

/**
 * Makes a kit of a module, or opens it as a map, and reports whether it did.
 * @param {"extract" | "import"} job
 * @param {string} title
 * @param {Source} source
 * @returns {Promise<boolean>}
 */
async function take(job, title, source) {
  const dialog = new Dialog(job === "extract" ? `Making a kit of ${title}` : `Opening ${title}`, "medium");
  /** @type {Extracted} */
  let made;
  try {
    made = await runIn(dialog, job, source);
  } catch (error) {
    dialog.close();
    if (source.force || !isRefusal(error, "kit-exists")) throw error;
    const question = "You have a kit of this module already. Making it again loses what you have mended in it.";
    return (
      Boolean(await ask("Replace the kit?", question, { Replace: "danger" })) && take(job, title, { ...source, force: true })
    );
  }
  const rooms = made.kit?.components.length;
  const outcome =
    job === "import"
      ? `Opened ${title} as a map.`
      : `${made.kit?.name} is now a kit of ${rooms ? plural(rooms, "room") : "textures only"}.`;
  if (made.findings.every(({ severity }) => severity === "note")) {
    dialog.close();
    confirmDone(outcome);
  } else {
    dialog.title = outcome.slice(0, -1);
    const words = h("p", "muted", "Some things in the module were missing or odd. All the rest came out.");
    await dialog.show([words, findingList(made.findings)], [button("Go on", () => dialog.close(), { kind: "primary" })]).closed;
  }
  return true;
}

/** What a map can have of a module, by the mode of its import. */
const modes = [
  ["extend", "Extend or repair it", "The module itself: walk it, see its problems, add rooms and change objects"],
  ["content", "Copy it with its content", "A new module with the same creatures, scripts and dialogues"],
  ["", "Copy its rooms", "A new module with only the rooms and doors, to rearrange"],
];

/**
 * Asks in which way to open a module, and reports whether it was opened.
 * @param {string} title
 * @param {Source} source
 */
async function openAsMap(title, source) {
  const dialog = new Dialog(`Open ${title}`, "medium");
  /** @type {string | undefined} */
  let mode;
  const ways = modes.map(([value, label, detail]) => {
    const onclick = () => {
      mode = value;
      dialog.close();
    };
    return h("button", { type: "button", class: "list-row way", onclick }, h("span", "grow", label, h("small", {}, detail)));
  });
  await dialog.show([h("div", "ways", ...ways)]).closed;
  const leaving = mode !== undefined && (await leave());
  return Boolean(leaving) && take("import", title, { ...source, mode, ...leaving });
}

const pickModule = () =>
  pickFile({
    title: "Choose a module",
    action: "Open",
    folder: store.state.document.folder,
    extensions: [".mod", ".rim", ".erf", ".hak"],
  });

/** @param {string} path */
const fileName = (path) => path.replace(/.*[\\/]/, "");

/** Opens a module from anywhere as a map, and reports whether it did. */
export async function openModuleFile() {
  const path = await pickModule();
  return Boolean(path && (await openAsMap(fileName(path), { path })));
}

/**
 * @param {Dialog} parent
 * @param {{name: string, title: string}} module
 */
function moduleRow(parent, { name, title }) {
  const label = title || name;
  return h(
    "div",
    { class: "module", role: "group", "aria-label": `${label}, ${name}` },
    h("span", "grow", label, h("small", "code", name)),
    button("Open as map", async () => (await openAsMap(label, { module: name })) && parent.close(), { kind: "quiet" }),
    button("Make a kit", async () => (await take("extract", label, { module: name })) && parent.close()),
  );
}

/** @param {Dialog} parent */
function gameModules(parent) {
  const search = h("input", { type: "search", placeholder: "Search modules", "aria-label": "Search modules" });
  const [heading, list] = [
    h("h3", { title: store.state.workspace.game }, "Modules"),
    h("div", "entries", h("p", "empty", "Reading the game…")),
  ];
  api.call("modules").then(
    ({ game, modules }) => {
      modules.sort((a, b) => Number(!a.title) - Number(!b.title) || a.title.localeCompare(b.title));
      const show = () => {
        const found = modules.filter(({ name, title }) => matches(`${title} ${name}`, search.value));
        fill(
          list,
          ...found.map((module) => moduleRow(parent, module)),
          found.length === 0 && h("p", "empty", "No module was found."),
        );
      };
      fill(heading, `Modules of ${gameTitle(game)}`);
      search.addEventListener("input", show);
      show();
    },
    (error) => fill(list, findingRow(findingOf(error))),
  );
  return [
    h("div", "row", heading, button("Other game…", chooseGame, { kind: "quiet" })),
    h("span", "search", icon("search"), search),
    list,
  ];
}

const noGame = () => [
  h(
    "div",
    "empty entries",
    icon("game"),
    h("h2", {}, "No game was found"),
    h("p", {}, "With KotOR or KotOR II, every one of its areas can become a kit of rooms. Until then, try the demo kit."),
    button("Choose the game's folder…", chooseGame),
  ),
];

/** @param {Dialog} parent It closes once a kit or a map is made. */
export const moduleList = (parent) =>
  rebuilt(
    h("div", "modules"),
    (state) => state.workspace.game,
    (/** @type {Readonly<State>} */ state) => (state.workspace.game ? gameModules(parent) : noGame()),
  );

function showModules() {
  const dialog = new Dialog("Add a kit", "wide");
  const fromFile = async () => {
    const path = await pickModule();
    if (path && (await take("extract", fileName(path), { path }))) dialog.close();
  };
  const others = [
    button("From a module file…", fromFile, { icon: "file" }),
    button("From a folder of kits…", async () => (await addKitFolder()) && dialog.close(), { icon: "folder" }),
  ];
  dialog.show([moduleList(dialog)], others);
}

define("Kits", [{ id: "modules", title: "Add a kit…", keys: ["Ctrl+K"], run: showModules }]);
