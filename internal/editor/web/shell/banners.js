// What a person must know about the state of their work, for as long as it holds.

/** @import {State} from "../core/store.js" */
/** @import {Child} from "../ui/dom.js" */
import { save, saveAs } from "../actions/files.js";
import { change } from "../core/document.js";
import { button, iconButton } from "../ui/buttons.js";
import { h, refresh, when } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * @param {"error" | "warning" | "note"} severity
 * @param {(state: Readonly<State>) => unknown} holds
 * @param {string} message
 * @param {...Child} actions
 */
function banner(severity, holds, message, ...actions) {
  let dismissed = false;
  const dismiss = () => {
    dismissed = true;
    refresh();
  };
  /** @param {Readonly<State>} state */
  const shown = (state) => {
    dismissed &&= Boolean(holds(state));
    return holds(state) && !dismissed && (state.connected || severity === "error");
  };
  const cross = severity === "note" && iconButton("close", "Dismiss", dismiss);
  return when(shown, h("div", `banner ${severity}`, icon(severity), h("span", "words", message), ...actions, cross));
}

export const banners = () =>
  h(
    "div",
    { class: "banners", role: "status" },
    banner(
      "error",
      (s) => !s.connected,
      "The editor's program does not answer. Trying again… If it was closed, start it again: your unsaved changes are kept.",
    ),
    banner(
      "warning",
      (s) => s.document.watch.disk === "changed",
      "Another program has changed this map's file.",
      button("Load that version", () => change("reload")),
      button("Save mine as…", saveAs),
    ),
    banner("warning", (s) => s.document.watch.disk === "missing", "This map's file is gone.", button("Save it again", save)),
    banner(
      "note",
      (s) => s.document.recovered,
      "Your unsaved changes are back.",
      when(
        (s) => s.document.path && s.document.watch.disk !== "missing",
        button("Load the saved version", () => change("reload")),
      ),
      button("Save", save),
    ),
    banner("note", (s) => s.tabs > 1, "This map is open in another tab too. Both show the same edits."),
    banner(
      "note",
      (s) => s.document.watch.elsewhere,
      "Another kotorkit has this map open. You will be asked before its saves are overwritten.",
    ),
  );
