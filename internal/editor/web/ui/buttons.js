/** @import {IconName} from "./icons.js" */
import { command, isEnabled, run } from "../core/commands.js";
import { h, live } from "./dom.js";
import { icon } from "./icons.js";

/** @type {Record<string, string>} */
const keyNames = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  PageUp: "PgUp",
  PageDown: "PgDn",
};
if (/Mac/.test(navigator.userAgent)) Object.assign(keyNames, { Ctrl: "⌘", Alt: "⌥" });

/** @param {string} keys */
const parts = (keys) => keys.split(/\+(?=.)/).map((key) => keyNames[key] ?? key);

/** @param {string} keys As a command spells them. */
export const keyCaps = (keys) => h("span", "keys", ...parts(keys).map((key) => h("kbd", {}, key)));

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {{icon?: IconName, kind?: string}} [look] kind is "primary", "quiet" or "danger".
 */
export const button = (label, onclick, look = {}) =>
  h("button", { type: "button", class: `button ${look.kind ?? ""}`, onclick }, look.icon && icon(look.icon), label);

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export const iconButton = (name, label, onclick) =>
  h("button", { type: "button", class: "button quiet square", "aria-label": label, title: label, onclick }, icon(name));

/**
 * Returns a button that runs a command, and shows whether it can run and whether it is on.
 * @param {string} id
 * @param {{icon?: IconName, label?: string, kind?: string}} look Without a label, the command's title names it.
 */
export function commandButton(id, look) {
  const { title, keys, pressed } = command(id);
  const element = h(
    "button",
    {
      type: "button",
      class: `button ${look.kind ?? "quiet"} ${look.label ? "" : "square"}`,
      title: `${title} (${parts(keys[0]).join("+")})`,
      "aria-label": look.label ?? title,
      onclick: () => run(id),
    },
    look.icon && icon(look.icon),
    look.label && h("span", "label", look.label),
  );
  return live(element, (_, state) => {
    element.disabled = !isEnabled(command(id));
    if (pressed) element.setAttribute("aria-pressed", String(pressed(state)));
  });
}
