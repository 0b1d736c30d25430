// Keeps the store's document in step with the server's, and sends edits in order.

/** @import {State} from "./store.js" */
/** @import {Edit, Edited, MapDocument, Selection} from "./types.js" */
import { api } from "./api.js";
import { within } from "./selection.js";
import { nothing, store } from "./store.js";

/**
 * @param {MapDocument} next
 * @param {Selection | null} [select]
 */
export function showDocument(next, select = null) {
  const { document: now, selection } = store.state;
  if (now && next.serial <= now.serial) {
    // The news was quicker than the answer.
    if (select && next.revision === now.revision) store.set({ selection: select });
  } else if (now?.opening !== next.opening) {
    store.set({ document: next, selection: nothing, heights: null, task: null, proposal: null, carrying: null, ghost: null });
  } else if (now.revision !== next.revision) {
    store.set({ document: next, selection: select ?? within(selection, now.layout, next.layout), task: null, proposal: null });
  } else {
    store.set({ document: { ...next, layout: now.layout, settings: now.settings } });
  }
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Runs work once all earlier changes are answered, so that it sees their result.
 * @template T
 * @param {(state: Readonly<State>) => T | Promise<T>} work
 * @returns {Promise<T>}
 */
export function inTurn(work) {
  const result = queue.then(() => work(store.state));
  queue = result.catch(() => {}); // the caller hears of it
  return result;
}

/**
 * @param {string} name
 * @param {unknown} input
 */
async function send(name, input) {
  /** @type {Edited} */
  const answer = await api.call(name, input);
  showDocument(answer.document, answer.select);
  return answer;
}

/**
 * Calls an endpoint that answers with the document.
 * @param {string} name
 * @param {unknown} [input]
 */
export const change = (name, input = {}) => inTurn(() => send(name, input));

/**
 * Applies an edit as one undo step. An edit that is given as a value holds only for the map as it is now.
 * One that is given as a function is made when its turn comes, and may then be null.
 * @param {Edit | ((state: Readonly<State>) => Edit | null)} wanted
 */
export function edit(wanted) {
  const { revision } = store.state.document;
  return inTurn((state) => {
    if (typeof wanted !== "function") return send("edit", { revision, edit: wanted });
    const made = wanted(state);
    return made && send("edit", { revision: state.document.revision, edit: made });
  });
}
