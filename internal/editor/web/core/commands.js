// Every action is a command with a key. Buttons, menus and the list under "?" are all made from them.

/** @import {State} from "./store.js" */
import { inTurn, isTyping } from "./queue.js";
import { store } from "./store.js";

/**
 * @typedef {object} Command
 * @property {string} id
 * @property {string} title
 * @property {string} group Its heading in the list of keys.
 * @property {string[]} keys Such as "Ctrl+Shift+S", "Delete" or "?". On a Mac, Ctrl is also the command key.
 * @property {(state: Readonly<State>) => unknown} run It runs in its turn, and must take the selection from this
 *   state. What it throws or rejects with is shown to the person.
 * @property {(state: Readonly<State>) => unknown} [enabled]
 * @property {(state: Readonly<State>) => boolean} [pressed] For one that switches something on and off.
 * @property {boolean} [first] While enabled, it takes its keys from other commands, and does not wait its turn.
 * @property {boolean} [whileTyping] Its keys also work in a text field.
 * @property {boolean} [whileWalking] Its keys also work during a walk, as do all with Ctrl.
 */

/** @type {Map<string, Command>} */
export const commands = new Map();

/**
 * @param {string} group
 * @param {Omit<Command, "group">[]} list
 */
export function define(group, list) {
  for (const command of list) commands.set(command.id, { ...command, group });
}

/** @param {string} id */
export function command(id) {
  const found = commands.get(id);
  if (!found) throw new Error(`there is no command "${id}"`);
  return found;
}

/**
 * @param {Command} command
 * @param {Readonly<State>} [state]
 */
export const isEnabled = ({ enabled }, state = store.state) => !enabled || Boolean(enabled(state));

/**
 * Runs the first command that is enabled once all that is pending is done.
 * @param {Command[]} candidates
 */
async function runFirstOf(candidates) {
  // In a list, so that the queue does not wait for a dialog that the command opens.
  const [done] = await inTurn((state) => [candidates.find((candidate) => isEnabled(candidate, state))?.run(state)]);
  await done;
}

/** @param {string} id */
export const run = (id) => runFirstOf([command(id)]);

/**
 * Spells a key press as commands do.
 * @param {KeyboardEvent} event
 */
function spell(event) {
  // Keyboards of other scripts, and Alt on a Mac, give other characters for the letter keys.
  const key = /^[^ -~]$/.test(event.key) && event.code.startsWith("Key") ? event.code.slice(3) : event.key;
  const isSign = /^[^a-z]$/i.test(key); // typed with Shift or AltGr on some keyboards, and without on others
  const altGr = isSign && event.getModifierState("AltGraph");
  return [
    (event.ctrlKey || event.metaKey) && !altGr && "Ctrl",
    event.altKey && !altGr && "Alt",
    event.shiftKey && !isSign && "Shift",
    key.length === 1 ? key.toUpperCase() : key,
  ]
    .filter(Boolean)
    .join("+");
}

/**
 * Reports whether the control that has the focus has a use for a key press.
 * @param {KeyboardEvent} event
 */
export function belongsToControl(event) {
  const { target, key } = event;
  if (!(target instanceof Element)) return false;
  if (target.matches("select")) return !event.ctrlKey && !event.metaKey;
  if (target.matches("input:not([type=checkbox], [type=range], [type=color]), textarea")) {
    // Once a value is committed, it is the map's history that has it.
    return !target.matches("[data-live]") || isTyping() || !/^Ctrl\+(Shift\+)?[ZY]$/.test(spell(event));
  }
  return (
    (key === "Enter" && target.matches("button, summary")) || (/^(Arrow|Page)/.test(key) && target.matches("input[type=range]"))
  );
}

/** Runs commands for their keys, unless a dialog is open or another handler has taken the key. */
export function listenForKeys() {
  // A button that kept the focus after a click would take Enter and Space for itself.
  /** @param {MouseEvent} event */
  const isClickOnButton = ({ target, detail }) =>
    detail > 0 && target instanceof Element && target.closest("button:not(dialog *)");
  addEventListener(
    "click",
    (event) => isClickOnButton(event) && /** @type {HTMLElement} */ (document.activeElement).blur(),
    true,
  );
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !event.key || document.querySelector("dialog[open]")) return;
    const [keys, typing] = [spell(event), belongsToControl(event)];
    if (keys === "Ctrl+C" && String(getSelection())) return; // text is selected
    const bound = [...commands.values()].filter((c) => c.keys.includes(keys) && (!typing || c.whileTyping));
    if (bound.length > 0) event.preventDefault();
    // Leaving a field commits what was typed in it.
    if (typing && (bound.length > 0 || keys === "Escape")) /** @type {HTMLElement} */ (event.target).blur();
    // A walk owns the keyboard, so that a slip from W to E edits nothing.
    const allowed = bound.filter((c) => !store.state.space.walk || c.whileWalking || keys.startsWith("Ctrl+"));
    const urgent = allowed.find((c) => c.first && isEnabled(c));
    if (urgent) urgent.run(store.state);
    else if (allowed.length > 0) runFirstOf(allowed.toSorted((a, b) => Number(!a.first) - Number(!b.first)));
  });
}
