/** @import {State} from "../core/store.js" */
/** @import {Marker} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
import { edit } from "../core/document.js";
import { findMarker, findRoom } from "../core/layout.js";
import { store } from "../core/store.js";
import { capital } from "../core/words.js";
import { objectSections } from "../objects/inspector.js";
import { relocate } from "../plan/gestures.js";
import { commandButton } from "../ui/buttons.js";
import { h, text } from "../ui/dom.js";
import { keyed, note, numberField, pointField, section } from "../ui/fields.js";
import { head } from "./head.js";

/** @typedef {NonNullable<Marker["object"]>} MapObject */

/**
 * Changes an object, as it is when the edit's turn comes.
 * @param {number} id
 * @param {(object: MapObject) => Partial<MapObject>} change
 */
export const changeObject = (id, change) =>
  edit(({ document }) => {
    const object = findMarker(document.layout, id)?.object;
    return object && { object: { ...object, ...change(object) } };
  });

/**
 * Returns the binding of one key of an object.
 * @template {keyof MapObject} Key
 * @param {number} id
 * @param {Key} key
 * @param {NonNullable<MapObject[Key]>} absent What shows while the object does not have the key.
 * @returns {Binding<NonNullable<MapObject[Key]>>}
 */
export const objectKey = (id, key, absent) => ({
  get: ({ document }) => findMarker(document.layout, id)?.object?.[key] ?? absent,
  set: (value) => changeObject(id, () => ({ [key]: value })),
});

/** @param {number} id */
export function markerPanel(id) {
  /** @param {Readonly<State>} state */
  const marker = (state) => /** @type {Marker} */ (findMarker(state.document.layout, id));
  const { kind, object } = marker(store.state);
  const position = pointField(
    "Position",
    (state) => marker(state).position,
    (change) => relocate(id, (old) => ({ position: change(old.position) })),
  );
  /** @type {Binding<number>} */
  const facing = { get: (state) => marker(state).facing, set: (facing) => relocate(id, () => ({ facing })) };
  return [
    head(() => (object ? capital(kind) : "Entry point")),
    object && kind !== "lamp" && objectSections(id, kind),
    section(
      "Placement",
      keyed("position", position),
      !["lamp", "sound", "trigger", "encounter"].includes(kind) &&
        numberField("Facing", facing, { unit: "°", title: "0 is to the right in the plan, and 90 is up" }),
      note(text((state) => `It is fixed to ${findRoom(state.document.layout, marker(state).room)?.name}, and moves with it.`)),
      h("div", "row", commandButton("delete", { icon: "trash", label: "Delete", kind: "" })),
    ),
  ];
}
