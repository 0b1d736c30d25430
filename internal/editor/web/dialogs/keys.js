import { commands } from "../core/commands.js";
import { keyCaps } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/**
 * What is done with the mouse or with keys that are held, by heading.
 * @type {Record<string, [title: string, how: string][]>}
 */
export const gestures = {
  "Mouse in the plan": [
    ["Pan", "Right-drag, or Space and drag"],
    ["Zoom", "Scroll"],
    ["Select more", "Shift-click, or drag a box"],
    ["Select joined rooms", "Double-click"],
    ["Move without snapping", "Alt and drag"],
  ],
  "Mouse in 3D": [
    ["Orbit", "Drag"],
    ["Pan", "Right-drag, or Shift and drag"],
    ["Zoom", "Scroll"],
    ["Select, or select more", "Click, or Shift-click"],
    ["Walk from a place", "Double-click"],
  ],
  "While walking": [
    ["Walk", "W A S D, or ↑ ↓"],
    ["Run", "Hold Shift"],
    ["Look around", "Drag, or ← → PgUp PgDn"],
    ["Steer with the mouse", "Click; Esc lets go"],
  ],
};

const ORDER = [
  "File",
  "Edit",
  "Selected rooms",
  "Select",
  "Tools",
  "A room that fits",
  "While dragging",
  "Generate",
  "Kits",
  "Problems",
  "View",
];

/**
 * @param {string} title
 * @param {[string, Node | string][]} rows
 */
const group = (title, rows) =>
  h(
    "section",
    {},
    h("h3", {}, title),
    h("dl", {}, ...rows.map(([what, how]) => h("div", {}, h("dt", {}, what), h("dd", {}, how)))),
  );

export function showKeys() {
  const all = [...commands.values()];
  const groups = [...new Set([...ORDER, ...all.map((command) => command.group)])].map((title) =>
    group(
      title,
      all.filter((command) => command.group === title).map((command) => [command.title, keyCaps(command.keys[0])]),
    ),
  );
  new Dialog("Keys and mouse", "keys-list").show([
    h("div", "columns", ...Object.entries(gestures).map((entry) => group(...entry)), ...groups),
  ]);
}
