// What can be changed of a drawn room and of a doorway that was cut.

/** @import {State} from "../core/store.js" */
/** @import {DrawingView} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
import "../plan/cut.js";
import "../plan/draw.js";
import { change, edit } from "../core/document.js";
import { findDoorway, findRoom } from "../core/layout.js";
import { button, commandButton } from "../ui/buttons.js";
import { askForText } from "../ui/dialog.js";
import { h, when } from "../ui/dom.js";
import { checkField, note, numberField, section } from "../ui/fields.js";
import { pickerField } from "../ui/picker.js";
import { addSection } from "./sections.js";

/** @type {DrawingView} */
const none = { outline: [], height: 0, rise: 0, stairs: false, like: "" };

/** @param {Readonly<State>} state */
const styles = ({ library }) =>
  (library?.kits ?? []).flatMap(({ name: group, components }) =>
    components.map(({ kit, component, name, shape }) => ({
      value: `${kit}/${component}`,
      name,
      group,
      image: `api/thumbnail/room/${shape}`,
    })),
  );

/** @param {number} room */
async function saveInKit(room) {
  const name = await askForText("Save the room in a kit", "Its name in the palette", "Save");
  return name && change("save-room", { room, name });
}

addSection("room", (id) => {
  /** @param {Readonly<State>} state */
  const drawing = (state) => findRoom(state.document.layout, id)?.drawing;
  /** @type {<Key extends keyof DrawingView>(key: Key) => Binding<DrawingView[Key]>} */
  const part = (key) => ({
    get: (state) => (drawing(state) ?? none)[key],
    set: (value) => edit({ redraw: { room: id, [key]: value } }),
  });
  /** @type {(like: string, state: Readonly<State>) => string} */
  const styleName = (like, state) => styles(state).find(({ value }) => value === like)?.name ?? like;
  const title = "How far the floor climbs from where the room was begun";
  return when(
    drawing,
    section(
      "Drawing",
      pickerField("Style", part("like"), styles, styleName),
      numberField("Height", part("height"), { min: 2.5, max: 30, unit: "m" }),
      numberField("Rise", part("rise"), { min: -100, max: 100, unit: "m", title }),
      when(part("rise").get, checkField("Steps, even if a ramp would do", part("stairs"))),
      h("div", "row", commandButton("tool-draw", { icon: "draw", label: "Change its outline", kind: "" })),
    ),
  );
});

addSection("room", (id) => {
  /** @param {Readonly<State>} state */
  const isOwn = (state) => {
    const room = findRoom(state.document.layout, id);
    return room?.drawing || room?.doorways.some(({ cut }) => cut);
  };
  const save = button("Save in a kit…", () => saveInKit(id));
  return when(isOwn, h("div", "section", h("div", "row", save)));
});

addSection("doorway", (ref) =>
  when(
    (state) => findDoorway(state.document.layout, ref)?.cut,
    section(
      "Cut",
      note("This doorway was cut in this room only."),
      h(
        "div",
        "row",
        button("Close the wall again", () => edit({ uncut: ref })),
      ),
    ),
  ),
);
