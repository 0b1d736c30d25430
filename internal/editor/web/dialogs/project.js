// The map's project: its files, and what was taken in from other tools.

/** @import {ProjectItem, ProjectView} from "../core/types.js" */
import { api } from "../core/api.js";
import { define, run } from "../core/commands.js";
import { change } from "../core/document.js";
import { inTurn } from "../core/queue.js";
import { store } from "../core/store.js";
import { uploadOf } from "../core/upload.js";
import { capital, megabytes, plural } from "../core/words.js";
import { button, iconButton } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { note, section } from "../ui/fields.js";
import { findingList } from "../ui/findings.js";
import { icon } from "../ui/icons.js";

/** @type {Record<string, string>} */
const actions = { add: "Added", change: "Changed", field: "Changed", remove: "Removed", "remove file": "Removed" };

/** @param {number} bytes */
const sizeOf = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1000)} KB` : megabytes(bytes));

/** @param {Dialog} dialog */
async function showProject(dialog) {
  const project = await inTurn(() => api.call("project"));
  /** @param {Promise<unknown>} changing */
  const thenShow = (changing) => changing.finally(() => showProject(dialog));
  const picker = h("input", { type: "file", multiple: true, hidden: true, "aria-label": "Files to add" });
  const add = async () => {
    for (const file of picker.files ?? []) await api.call("add-to-project", await uploadOf(file));
  };
  picker.addEventListener("change", () => thenShow(add()));
  dialog.show(
    [...contents(dialog, project, thenShow), picker],
    [button("Add files…", () => picker.click(), { icon: "plus" }), button("Done", () => dialog.close(), { kind: "primary" })],
  );
}

/**
 * @param {Dialog} dialog
 * @param {ProjectView} project
 * @param {(changing: Promise<unknown>) => unknown} thenShow
 */
function contents(dialog, { folder, files, edits, waiting, findings }, thenShow) {
  /** @param {ProjectItem} item */
  const drop = async ({ key, name }) => {
    const backups = await api.call("drop-from-project", [key]);
    store.set({ note: { message: `Dropped ${name}. A copy is in ${backups}` } });
  };
  /** @param {ProjectItem[]} items */
  const move = (items) =>
    thenShow(
      change(
        "move-into-map",
        items.map(({ key }) => key),
      ),
    );
  /** @type {(item: ProjectItem, detail: string) => HTMLElement} */
  const row = (item, detail) =>
    h(
      "div",
      { class: "list-row", role: "group", "aria-label": item.name },
      icon(item.bytes > 0 || item.action === "file" ? "file" : "mend"),
      h("span", "grow", item.action === "file" ? item.name : capital(item.name)),
      h("span", "muted", detail),
      item.placed && button("Move into the map", () => move([item]), { kind: "quiet" }),
      iconButton("trash", `Drop ${item.name}`, () => thenShow(drop(item))),
    );
  const placed = edits.filter((item) => item.placed);
  const build = () => {
    dialog.close();
    return run("build");
  };
  return [
    h("p", "path", folder),
    findingList(findings),
    section(
      "Files",
      note("Every file in this folder goes into the module, and takes the place of a generated one of its name."),
      h("div", {}, ...files.map((file) => row(file, sizeOf(file.bytes))), files.length === 0 && h("p", "muted", "None yet.")),
    ),
    section(
      "Taken in from other tools",
      note(
        "What you change in the built or the installed module with another tool is kept here. An object that you move into the map can be edited in the plan; the map is then saved.",
      ),
      h(
        "div",
        {},
        ...edits.map((item) => row(item, actions[item.action] ?? "")),
        edits.length === 0 && h("p", "muted", "Nothing yet."),
      ),
      placed.length > 1 &&
        h(
          "div",
          "row",
          button(`Move all ${placed.length} objects into the map`, () => move(placed)),
        ),
      waiting.length > 0 &&
        h(
          "div",
          "row",
          h(
            "span",
            "grow",
            `The next build takes in ${plural(waiting.length, "more change")}: ${waiting.slice(0, 8).join(", ")}${waiting.length > 8 ? "…" : "."}`,
          ),
          button("Build now", build),
        ),
    ),
  ];
}

define("File", [{ id: "project", title: "Project…", keys: ["Ctrl+P"], run: () => showProject(new Dialog("Project", "wide")) }]);
