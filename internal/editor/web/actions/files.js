// Opening and saving. The server refuses whatever would lose work; this asks the person, and tries again.

import { isRefusal } from "../core/api.js";
import { define } from "../core/commands.js";
import { change } from "../core/document.js";
import { inTurn } from "../core/queue.js";
import { store } from "../core/store.js";
import { areaName } from "../core/words.js";
import { mayReplace, pickFile } from "../dialogs/files.js";
import { ask } from "../ui/dialog.js";
import { confirmDone } from "../ui/toast.js";

const MAP = ".indoor";

/** Saves the map, and reports whether it did. */
export async function save() {
  const { path, file } = store.state.document;
  if (!path) return saveAs();
  try {
    await change("save");
  } catch (error) {
    if (!isRefusal(error, "changed-on-disk")) throw error;
    const answer = await ask(
      "The file has changed",
      `Another program has changed ${file} since you opened it. Overwriting it loses those changes.`,
      { Overwrite: "danger", "Save as…": "primary" },
    );
    if (answer !== "Overwrite") return answer !== null && saveAs();
    await change("save", { overwrite: true });
  }
  confirmDone(`Saved ${file}`);
  return true;
}

export async function saveAs() {
  const { folder, file, settings } = store.state.document;
  const path = await pickFile({
    title: "Save the map",
    action: "Save",
    folder,
    extensions: [MAP],
    name: file || settings.id + MAP,
  });
  const saved = path && (await mayReplace((overwrite) => change("save", { path, overwrite })));
  if (saved) confirmDone(`Saved ${saved.document.file}`);
  return Boolean(saved);
}

/**
 * Settles what becomes of unsaved changes before another map is opened. Returns null to stay.
 * @returns {Promise<{discard: boolean} | null>}
 */
export async function leave() {
  const { dirty, file, settings } = await inTurn((state) => state.document);
  if (!dirty) return { discard: false };
  const answer = await ask("Save your changes?", `${file || areaName(settings)} has changes that are not saved.`, {
    Discard: "danger",
    Save: "primary",
  });
  if (answer === "Discard") return { discard: true };
  return answer && (await save()) ? { discard: false } : null;
}

/**
 * Opens a file, a draft, or else a new map, and reports whether it did.
 * @param {{path?: string, draft?: string}} what
 */
export async function open(what) {
  const leaving = await leave();
  return Boolean(leaving && (await change("open", { ...what, ...leaving })));
}

export async function browseAndOpen() {
  const path = await pickFile({ title: "Open a map", action: "Open", folder: store.state.document.folder, extensions: [MAP] });
  return path !== null && open({ path });
}

define("File", [
  { id: "new", title: "New map", keys: ["Alt+N"], run: () => open({}) },
  { id: "open", title: "Open…", keys: ["Ctrl+O"], whileTyping: true, run: browseAndOpen },
  { id: "save", title: "Save", keys: ["Ctrl+S"], whileTyping: true, run: save },
  { id: "save-as", title: "Save as…", keys: ["Ctrl+Shift+S"], whileTyping: true, run: saveAs },
]);
