// Keeps the store's document in step with the server's, and sends edits through the queue.

/** @import {EndpointName, Input, Sparse} from "./api.js" */
/** @import {Select} from "./queue.js" */
/** @import {State} from "./store.js" */
/** @import {DocumentView, DoorwayRef, DoorwaySetting, Edited, Request, Settings} from "./types.js" */
import { api } from "./api.js";
import { findDoorway, widened, within } from "./layout.js";
import { inTurn } from "./queue.js";
import { nothing, store } from "./store.js";

/** @typedef {Sparse<Request>} Edit */

/** @param {DocumentView} next It comes both as an answer and as news, in either order. */
export function showDocument(next) {
  const { document: now, heights } = store.state;
  if (now && next.serial <= now.serial) return;
  if (now?.opening !== next.opening) {
    store.set({
      document: next,
      selection: nothing,
      heights: null,
      task: null,
      proposal: null,
      carrying: null,
      ghost: null,
      tool: "select",
    });
  } else if (now.revision !== next.revision) {
    const selection = within(store.state.selection, next.layout, null);
    store.set({ document: next, selection, heights: widened(heights, next.layout, selection), task: null, proposal: null });
  } else {
    store.set({ document: { ...next, layout: now.layout, settings: now.settings } });
  }
}

/**
 * Shows the answer to a change. For use inside a turn.
 * @param {Edited} answer
 * @param {Select} select
 */
export function showAnswer(answer, select) {
  showDocument(answer.document);
  if (answer.select) select(answer.select);
  if (answer.note) store.set({ note: { message: answer.note } });
  return answer;
}

/**
 * Calls an endpoint that answers with the document, in its turn.
 * @template {EndpointName} Name
 * @param {Name} name
 * @param {Input<Name>} [input]
 */
export const change = (name, input) =>
  inTurn(async (_, select) => showAnswer(/** @type {Edited} */ (await api.call(name, input)), select));

/**
 * Applies an edit as one undo step. One that depends on the map is given as a function, which is called when its
 * turn comes and may then return nothing.
 * @param {Edit | ((state: Readonly<State>) => Edit | null | undefined)} wanted
 * @param {(select: Select) => unknown} [then] Runs once it is applied, still in its turn.
 */
export function edit(wanted, then) {
  const { opening } = store.state.document;
  return inTurn(async (state, select) => {
    // Ids mean other things in a map that was opened meanwhile.
    const made = state.document.opening === opening && (typeof wanted === "function" ? wanted(state) : wanted);
    if (!made) return null;
    const answer = showAnswer(await api.call("edit", { revision: state.document.revision, edit: made }), select);
    await then?.(select);
    return answer;
  });
}

/**
 * Changes the map's settings, as they are when the edit's turn comes.
 * @param {(settings: Settings) => Partial<Settings>} change
 */
export const changeSettings = (change) =>
  edit(({ document: { settings } }) => ({ settings: { ...settings, ...change(settings) } }));

/**
 * Changes a doorway's setting, as it is when the edit's turn comes.
 * @param {DoorwayRef} ref
 * @param {(setting: DoorwaySetting) => Partial<DoorwaySetting>} change
 */
export const changeDoorway = (ref, change) =>
  edit(({ document }) => {
    const setting = findDoorway(document.layout, ref)?.setting;
    return setting && { doorway: { ...ref, setting: { ...setting, ...change(setting) } } };
  });
