/** @import {State} from "../core/store.js" */
/** @import {DoorwayView, Placement, RoomView} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
import "../dialogs/mend.js";
import { edit } from "../core/document.js";
import { findRoom } from "../core/layout.js";
import { select } from "../core/queue.js";
import { store } from "../core/store.js";
import { plural, rounded } from "../core/words.js";
import { commandButton } from "../ui/buttons.js";
import { h, rebuilt, text, when } from "../ui/dom.js";
import { checkField, note, numberField, pointField, section } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { doorwayState } from "./doorway.js";
import { head } from "./head.js";
import { surfaceSection } from "./look.js";

const actions = () =>
  h(
    "div",
    { class: "actions", role: "toolbar", "aria-label": "Selected rooms" },
    commandButton("turn-left", { icon: "turnLeft" }),
    commandButton("turn-right", { icon: "turnRight" }),
    commandButton("mirror-x", { icon: "mirrorX" }),
    commandButton("mirror-y", { icon: "mirrorY" }),
    commandButton("select-group", { icon: "group" }),
    commandButton("duplicate", { icon: "copy" }),
    commandButton("delete", { icon: "trash" }),
  );

export const roomsPanel = () => [
  head((state) => plural(state.selection.rooms.length, "room")),
  actions(),
  h("div", "section", note("They move as one, and snap by any of their open doorways.")),
];

/**
 * @param {number} room
 * @param {DoorwayView} doorway
 */
function doorwayRow(room, doorway) {
  const [sign, words] = doorwayState(doorway);
  return h(
    "button",
    { type: "button", class: "list-row", onclick: () => select({ doorways: [{ room, hook: doorway.hook }] }) },
    icon(sign),
    h("span", "grow", words),
    h("span", "muted", `${rounded(doorway.width)} m`),
  );
}

/** @param {number} id */
export function roomPanel(id) {
  /** @param {Readonly<State>} state */
  const room = (state) => /** @type {RoomView} */ (findRoom(state.document.layout, id));
  /** @param {(placement: Placement) => Partial<Placement>} change */
  const place = (change) =>
    edit(
      (state) =>
        room(state) && { place: { room: id, placement: { ...room(state).placement, ...change(room(state).placement) } } },
    );
  /** @type {<Key extends keyof Placement>(key: Key) => Binding<Placement[Key]>} */
  const part = (key) => ({ get: (state) => room(state).placement[key], set: (value) => place(() => ({ [key]: value })) });
  /** @param {Readonly<State>} state */
  const kitName = (state) =>
    state.library?.kits.find((kit) => kit.id === room(state).kit)?.name ?? room(state).kit.replace("__embedded__", "this map");
  const doorways = rebuilt(
    h("div"),
    (state) => JSON.stringify(room(state).doorways.map(doorwayState)),
    () => room(store.state).doorways.map((doorway) => doorwayRow(id, doorway)),
  );
  return [
    head((state) => room(state).name),
    actions(),
    surfaceSection(id),
    section(
      "Placement",
      pointField("Position", part("position").get, (change) => place(({ position }) => ({ position: change(position) }))),
      numberField("Turn", part("rotation"), { unit: "°" }),
      h("div", "row", checkField("Mirror X", part("flipX")), checkField("Mirror Y", part("flipY"))),
    ),
    when((state) => room(state).doorways.length, section("Doorways", doorways)),
    section(
      "Kit",
      note(text((state) => `From ${kitName(state)}. In messages: room\u00a0${room(state).number}.`)),
      when(
        (state) => !room(state).shape,
        note("It cannot be found. The room stays in the map, and stops the build until its kit is back."),
      ),
      h("div", "row", commandButton("mend", { icon: "mend", label: "Mend in its kit…", kind: "" })),
    ),
  ];
}
