/** @import {State} from "../core/store.js" */
/** @import {DoorwayRef, DoorwaySetting, DoorwayView} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
/** @import {IconName} from "../ui/icons.js" */
import { changeDoorway, edit } from "../core/document.js";
import { findDoorway, findRoom } from "../core/layout.js";
import { selectedOpen } from "../core/selection.js";
import { store } from "../core/store.js";
import { rounded } from "../core/words.js";
import { button, commandButton } from "../ui/buttons.js";
import { h, text, when } from "../ui/dom.js";
import { checkField, groupSwitch, keyed, note, section } from "../ui/fields.js";
import { pickerField } from "../ui/picker.js";
import { doorOf, doorOption, doorOptions } from "./choices.js";
import { exitFields } from "./exit.js";
import { head } from "./head.js";

/**
 * @param {DoorwayView} doorway
 * @returns {[IconName, string]}
 */
export function doorwayState({ joined, near, setting }) {
  if (joined)
    return [setting.locked ? "lock" : "connect", `Joined to ${findRoom(store.state.document.layout, joined.room)?.name}`];
  if (setting.exit) return ["exit", `Exit to ${setting.exit.module || "another module"}`];
  return near
    ? ["warning", "Nearly meets another"]
    : setting.locked
      ? ["lock", "Open, and locked once joined"]
      : ["plus", "Open"];
}

/**
 * @param {DoorwayRef} ref
 * @param {(state: Readonly<State>) => DoorwayView} doorway
 * @param {(change: (setting: DoorwaySetting) => Partial<DoorwaySetting>) => unknown} update
 */
function doorField(ref, doorway, update) {
  /** @type {Binding<string>} */
  const binding = {
    get(state) {
      const { door, no_door } = doorway(state).setting;
      return no_door ? "none" : door ? `${door.index} of ${door.kit}` : "";
    },
    set: (value) => update(() => ({ no_door: value === "none", door: doorOf(value) })),
  };
  /** @param {Readonly<State>} state */
  const plain = (state) => [
    { value: "", name: "As the kit has it" },
    { value: "none", name: "No door", detail: doorway(state).joined ? "Leave it open" : "A plain wall" },
  ];
  /** @type {(value: string, state: Readonly<State>) => string} */
  const nameOf = (value, state) => {
    const door = doorOf(value);
    const kit = state.library?.kits.find(({ id }) => id === door?.kit);
    if (door && kit?.doors[door.index]) return doorOption(kit, door.index).name;
    return plain(state).find((option) => option.value === value)?.name ?? `Door ${value}`;
  };
  /** @param {Readonly<State>} state */
  const options = (state) => [...plain(state), ...doorOptions(state, findRoom(state.document.layout, ref.room)?.kit)];
  return keyed("door", pickerField("Door", binding, options, nameOf));
}

/** @param {DoorwayRef} ref */
export function doorwayPanel(ref) {
  /** @param {Readonly<State>} state */
  const doorway = (state) => /** @type {DoorwayView} */ (findDoorway(state.document.layout, ref));
  /** @param {(setting: DoorwaySetting) => Partial<DoorwaySetting>} change */
  const update = (change) => changeDoorway(ref, change);
  const noExit = { module: "" };
  const exit = exitFields(
    (state) => doorway(state).setting.exit ?? noExit,
    (change) => update(({ exit = noExit }) => ({ exit: { ...exit, ...change(exit) } })),
  );
  const join = button("Join them", () => edit((state) => doorway(state)?.near && { join: { a: doorway(state).near, b: ref } }));
  /** @param {Readonly<State>} state */
  const about = (state) => {
    const { width, joined, setting } = doorway(state);
    const where = `${rounded(width)} m wide, in ${findRoom(state.document.layout, ref.room)?.name}.`;
    return joined || setting.exit ? where : `${where} The build seals it if it stays unused.`;
  };
  return [
    head(() => "Doorway"),
    h(
      "div",
      "section",
      text((state) => doorwayState(doorway(state))[1], "lead"),
      note(text(about)),
      when((state) => doorway(state).near, h("div", "row", join)),
      doorField(ref, doorway, update),
      when(
        (state) => doorway(state).joined || doorway(state).setting.exit || doorway(state).setting.locked,
        checkField("Locked", {
          get: (state) => Boolean(doorway(state).setting.locked),
          set: (locked) => update(() => (locked ? { locked } : { locked, key: undefined, difficulty: undefined })),
        }),
      ),
    ),
    when(
      (state) => !doorway(state).joined,
      section(
        "Exit",
        groupSwitch(
          "Leads to another module",
          `exit ${ref.room} ${ref.hook}`,
          (state) => doorway(state).setting.exit,
          (change) => update(({ exit }) => ({ exit: change(exit) })),
          noExit,
        ),
        when((state) => doorway(state).setting.exit, exit),
      ),
    ),
  ];
}

export const doorwaysPanel = () => [
  head(() => "Two doorways"),
  h(
    "div",
    "section",
    note(
      text((state) =>
        selectedOpen(state, 2)
          ? "Connect finds rooms that lead from one to the other, and makes a corridor where none fit exactly."
          : "Only open doorways can be connected.",
      ),
    ),
    h("div", "row", commandButton("connect", { icon: "connect", label: "Connect", kind: "primary" })),
  ),
];
