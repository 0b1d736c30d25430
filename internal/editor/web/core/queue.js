// The one queue for all that a person does. Typing, clicks, keys and the server's answers come in any order, and
// the outcome must be as if the server had answered each at once:
//
// - what was typed is committed before anything else is queued;
// - a turn starts when all earlier ones are answered;
// - a turn works on what was selected when it was asked for, with what the turns before it have made of that;
// - so an answer never replaces a selection that the person has made since.

/** @import {State} from "./store.js" */
/** @import {Selection} from "./types.js" */
import { widened, within } from "./layout.js";
import { nothing, store } from "./store.js";

/** @typedef {{selection: Selection}} Choice A selection that a person has made, and what has become of it. */
/** @typedef {(selection: Partial<Selection>) => boolean} Select Reports whether the page shows it: no newer choice was made. */
/** @typedef {{choice: Choice, run: () => unknown}} Turn */

/** @type {Choice} */
let latest = { selection: nothing };
/** @type {Turn[]} */
const waiting = [];
let busy = false;
/** @type {{choice: Choice, asked: Turn[]} | null} The turn whose code is running. What it asks for comes next. */
let running = null;
/** @type {(() => unknown) | null} */
let commitTyped = null;

/** @param {(() => unknown) | null} commit Commits the text that a field now holds. Null once there is none. */
export function setTyping(commit) {
  commitTyped = commit;
}

export const isTyping = () => commitTyped !== null;

function finishTyping() {
  const commit = commitTyped;
  commitTyped = null;
  commit?.();
}

/**
 * @param {Choice} choice
 * @param {Partial<Selection>} wanted
 */
function choose(choice, wanted) {
  const { document, heights } = store.state;
  choice.selection = within({ ...nothing, ...wanted }, document.layout, null);
  if (choice !== latest) return false;
  store.set({ selection: choice.selection, heights: widened(heights, document.layout, choice.selection) });
  return true;
}

/**
 * Replaces all that is selected, and reports whether the page shows that. The height filter makes way for it.
 * @type {Select}
 */
export function select(selection) {
  if (running) return choose(running.choice, selection);
  finishTyping();
  latest = { selection: nothing };
  return choose(latest, selection);
}

// What leaves the map, or is hidden by the height filter, leaves the selection.
store.watch(["selection"], ({ selection }) => Object.assign(latest, { selection }));

/**
 * Runs work in its turn, at once if nothing is pending. It may queue more, but must not wait for that.
 * @template T
 * @param {(state: Readonly<State>, select: Select) => T | Promise<T>} work
 * @returns {Promise<T>}
 */
export function inTurn(work) {
  if (!running) finishTyping();
  const choice = running?.choice ?? latest;
  // The queue itself never waits on this promise, so a failure that the caller ignores still reaches the screen.
  return new Promise((resolve, reject) => {
    const run = () => {
      try {
        const selection = within(choice.selection, store.state.document.layout, null);
        const result = work({ ...store.state, selection }, (wanted) => choose(choice, wanted));
        return result instanceof Promise ? result.then(resolve, reject) : resolve(result);
      } catch (error) {
        return reject(error);
      }
    };
    (running?.asked ?? waiting).push({ choice, run });
    if (!busy) runTurns();
  });
}

async function runTurns() {
  busy = true;
  for (let turn = waiting.shift(); turn; turn = waiting.shift()) {
    running = { choice: turn.choice, asked: [] };
    const pending = turn.run();
    waiting.unshift(...running.asked);
    running = null;
    if (pending) await pending;
  }
  busy = false;
}

/** Resolves once nothing is pending, without committing what is being typed. */
export async function idle() {
  while (busy) await new Promise((resolve) => waiting.push({ choice: latest, run: () => resolve(undefined) }));
}
