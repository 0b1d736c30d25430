/** @import {State} from "../core/store.js" */
/** @import {Marker, MarkerRef} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
import { edit } from "../core/document.js";
import { markerAt } from "../core/selection.js";
import { store } from "../core/store.js";
import { capital } from "../core/words.js";
import { commandButton } from "../ui/buttons.js";
import { h, text } from "../ui/dom.js";
import { note, numberField, pointField, section, textField } from "../ui/fields.js";
import { catalogue, suggestingField } from "./catalogue.js";
import { head } from "./head.js";

/** @param {MarkerRef} ref */
export function markerPanel(ref) {
  /** @param {Readonly<State>} state */
  const marker = (state) => /** @type {Marker} */ (markerAt(state.document.layout, ref));
  /** @param {(marker: Marker) => Partial<Marker>} change */
  const update = (change) => edit((state) => ({ marker: { ...marker(state), ...change(marker(state)), replaces: ref } }));
  /** @type {<Key extends keyof Marker>(key: Key) => Binding<Marker[Key]>} */
  const part = (key) => ({ get: (state) => marker(state)[key], set: (value) => update(() => ({ [key]: value })) });
  const { kind } = marker(store.state);
  const placeholder = kind === "waypoint" ? "Optional" : "A blueprint's name";
  return [
    head(() => (kind === "entry" ? "Entry point" : capital(kind))),
    kind !== "entry" &&
      h(
        "div",
        "section",
        suggestingField("Template", part("template"), () => catalogue().templates[kind] ?? [], {
          class: "code",
          maxlength: 16,
          placeholder,
        }),
        kind === "waypoint" && textField("Tag", part("tag"), { class: "code", placeholder: "For scripts and exits" }),
        kind === "waypoint" && textField("Map note", part("note"), { placeholder: "Shown on the minimap" }),
      ),
    section(
      "Placement",
      pointField("Position", part("position").get, (change) => update(({ position }) => ({ position: change(position) }))),
      numberField("Facing", part("facing"), { unit: "°", title: "0 is to the right in the plan, and 90 is up" }),
      note(text((state) => `It is fixed to ${state.document.layout.rooms[ref.room].name}, and moves with it.`)),
      h("div", "row", commandButton("delete", { icon: "trash", label: "Delete", kind: "" })),
    ),
  ];
}
