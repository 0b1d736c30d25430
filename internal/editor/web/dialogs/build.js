/** @import {State} from "../core/store.js" */
/** @import {Built, Result} from "../core/types.js" */
import { isCancelled } from "../core/api.js";
import { define } from "../core/commands.js";
import { prefer } from "../core/preferences.js";
import { inTurn } from "../core/queue.js";
import { store } from "../core/store.js";
import { megabytes, plural } from "../core/words.js";
import { button, iconButton } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkField, note } from "../ui/fields.js";
import { findingList, findingOf } from "../ui/findings.js";
import { icon } from "../ui/icons.js";
import { confirmDone } from "../ui/toast.js";
import { chooseGame, gameTitle } from "./folders.js";
import { runIn } from "./job.js";

/** Returns the choices that make a module smaller, which hold for builds and packages alike. */
export const sizeOptions = () =>
  h(
    "details",
    {},
    h("summary", {}, "Make it smaller"),
    checkField("Leave out what the game has already", {
      get: (s) => !s.preferences.selfContained,
      set: (slim) => prefer({ selfContained: !slim }),
    }),
    checkField("Compress the textures", { get: (s) => s.preferences.compress, set: (compress) => prefer({ compress }) }),
  );

/**
 * @param {Result} result
 * @param {string[]} steps
 */
function success({ path, target, rooms, doors, bytes, cost, shift, kept, installed, backup, warp }, steps) {
  const facts = `${plural(rooms, "room")}, ${plural(doors, "door")}, ${megabytes(bytes)}, for ${gameTitle(target)}`;
  const copy = iconButton("copy", "Copy the command", () =>
    navigator.clipboard.writeText(warp).then(() => confirmDone("Copied")),
  );
  return [
    h(
      "div",
      "finding",
      h("span", "sign good", icon("done")),
      h("span", "finding-words", facts, h("span", "path", installed ?? path)),
    ),
    note(
      `The game loads ${plural(cost.rows, "layout row")} (its own largest area has ${cost.retail_rows}), ` +
        `with ${megabytes(cost.model_bytes)} of models and ${megabytes(cost.texture_bytes)} of textures.`,
    ),
    shift.some(Boolean) && note(`Add (${shift.join(", ")}) to the map's X and Y to get the game's.`),
    backup && note(`What it replaced is kept as ${backup}`),
    kept.length > 0 && note(`With ${plural(kept.length, "item")} from the project: see File, Project.`),
    h("h3", {}, "To get there"),
    h(
      "ol",
      "steps-list",
      ...steps.map((step) => h("li", {}, step.replace(warp, "").replace("build with --install", "use Install"))),
    ),
    h("div", "warp", h("code", {}, warp), copy),
  ];
}

/**
 * @param {Dialog} dialog
 * @param {{install: boolean, force?: boolean, prefer?: string}} how
 */
async function build(dialog, how) {
  const { preferences, document } = await inTurn((state) => state);
  dialog.title = `${how.install ? "Installing" : "Building"} ${document.settings.id}`;
  const { selfContained, compress } = preferences;
  /** @type {Built | null} */
  const built = await runIn(dialog, "build", { ...how, slim: !selfContained, compress }).catch((error) =>
    isCancelled(error) ? null : { result: null, steps: [], findings: [findingOf(error)], conflicting: [] },
  );
  if (!built) return;
  const { result, steps, findings, conflicting } = built;
  const done = result && (!how.install || result.installed);
  dialog.title = `${document.settings.id} ${done ? "is" : "was not"} ${how.install ? "installed" : "built"}`;
  const foreign = !how.force && findings.some(({ id }) => id === "not-our-module");
  /** @param {string} prefer */
  const keeping = (prefer) =>
    h(
      "div",
      "row",
      h("span", "path grow", prefer),
      button("Keep this one's", () => build(dialog, { ...how, prefer })),
    );
  dialog.show(
    [...(done ? success(result, steps) : []), findingList(findings, true), ...conflicting.map(keeping), done && sizeOptions()],
    [
      foreign && button("Replace it anyway", () => build(dialog, { ...how, force: true }), { kind: "danger" }),
      done &&
        button(how.install ? "Install again" : "Build again", () => build(dialog, { install: how.install }), { kind: "quiet" }),
      button(done ? "Done" : "Back to the map", () => dialog.close(), { kind: "primary" }),
    ],
  );
}

/** @param {boolean} install */
async function start(install) {
  if (install && !store.state.workspace.game && !(await chooseGame())) return;
  await build(new Dialog("Building", "medium"), { install });
}

/** @param {Readonly<State>} state */
export const hasMap = ({ document, task }) => document.layout.rooms.length > 0 && !task;

define("File", [
  { id: "build", title: "Build the module, beside the map", keys: ["B"], enabled: hasMap, run: () => start(false) },
  { id: "install", title: "Build it and put it in the game", keys: ["I"], enabled: hasMap, run: () => start(true) },
]);
