/** @import {State} from "../core/store.js" */
/** @import {DoorwayRef, DoorwaySetting, DoorwayView, Exit, KitView, WayBack} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
/** @import {IconName} from "../ui/icons.js" */
import { edit } from "../core/document.js";
import { findDoorway, findRoom } from "../core/layout.js";
import { selectedOpen } from "../core/selection.js";
import { store } from "../core/store.js";
import { rounded } from "../core/words.js";
import { button, commandButton } from "../ui/buttons.js";
import { h, text, when } from "../ui/dom.js";
import { checkField, choiceField, note, numberField, pointField, section, textField } from "../ui/fields.js";
import { arrivalsIn, catalogue, suggestingField } from "./catalogue.js";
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
 * @param {KitView} kit
 * @param {number} index
 */
export function doorName({ doors }, index) {
  const { model, width, height } = doors[index];
  return `${model || `Door ${index}`}, ${rounded(width)} × ${rounded(height)} m`;
}

/**
 * @param {(state: Readonly<State>) => DoorwayView} doorway
 * @param {(change: (setting: DoorwaySetting) => Partial<DoorwaySetting>) => unknown} update
 */
function doorField(doorway, update) {
  /** @type {Binding<string>} */
  const binding = {
    get(state) {
      const { door, no_door } = doorway(state).setting;
      return no_door ? "none" : door ? `${door.index} of ${door.kit}` : "";
    },
    set(value) {
      const [, index, kit] = value.match(/^(\d+) of (.*)$/s) ?? [];
      return update(() => ({ no_door: value === "none", door: kit === undefined ? undefined : { kit, index: Number(index) } }));
    },
  };
  return choiceField("Door", binding, (state) => [
    ["", "As the kit has it"],
    ["none", doorway(state).joined ? "None: leave it open" : "None: a plain wall"],
    ...(state.library?.kits ?? []).flatMap((kit) =>
      kit.doors.map((_, i) => /** @type {[string, string]} */ ([`${i} of ${kit.id}`, `${kit.name}: ${doorName(kit, i)}`])),
    ),
  ]);
}

/**
 * @param {(state: Readonly<State>) => Exit} exit
 * @param {(change: (exit: Exit) => Partial<Exit>) => unknown} update
 */
function exitFields(exit, update) {
  /** @type {(key: "module" | "waypoint" | "label") => Binding<string>} */
  const words = (key) => ({ get: (state) => exit(state)[key] ?? "", set: (value) => update(() => ({ [key]: value.trim() })) });
  const arrivals = () => (exit(store.state).module ? arrivalsIn(exit(store.state).module) : []);
  /** A way back begins at the place where the player would arrive anyway. */
  const usualWayBack = () => {
    const { position, facing } = arrivals().find(({ tag }) => tag === (exit(store.state).waypoint ?? "")) ?? {
      position: [0, 0, 0],
      facing: 0,
    };
    return /** @type {WayBack} */ ({ position, facing });
  };
  /** @param {Readonly<State>} state */
  const back = (state) => exit(state).way_back ?? usualWayBack();
  /** @param {(old: WayBack) => Partial<WayBack>} change */
  const moveBack = (change) => update(({ way_back: old = usualWayBack() }) => ({ way_back: { ...old, ...change(old) } }));
  const wayBack = h(
    "div",
    "fields",
    note("An exported installer package adds it to the other module, at this place there."),
    pointField(
      "Way back",
      (state) => back(state).position,
      (change) => moveBack(({ position }) => ({ position: change(position) })),
    ),
    numberField("Facing", { get: (state) => back(state).facing, set: (facing) => moveBack(() => ({ facing })) }, { unit: "°" }),
    checkField("A patch of floor, not a door", {
      get: (s) => Boolean(back(s).trigger),
      set: (trigger) => moveBack(() => ({ trigger })),
    }),
  );
  return h(
    "div",
    "fields",
    suggestingField("Module", words("module"), () => catalogue().modules, { class: "code" }),
    suggestingField("Arrive at", words("waypoint"), () => arrivals().flatMap(({ tag }) => tag || []), {
      placeholder: "A waypoint's tag",
    }),
    textField("Door label", words("label")),
    checkField("Add a way back", {
      get: (state) => Boolean(exit(state).way_back),
      set: (on) => update(() => ({ way_back: on ? usualWayBack() : undefined })),
    }),
    when((state) => exit(state).way_back, wayBack),
  );
}

/** @param {DoorwayRef} ref */
export function doorwayPanel(ref) {
  /** @param {Readonly<State>} state */
  const doorway = (state) => /** @type {DoorwayView} */ (findDoorway(state.document.layout, ref));
  /** @param {(setting: DoorwaySetting) => Partial<DoorwaySetting>} change */
  const update = (change) =>
    edit(
      (state) =>
        doorway(state) && { doorway: { ...ref, setting: { ...doorway(state).setting, ...change(doorway(state).setting) } } },
    );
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
      doorField(doorway, update),
      when(
        (state) => doorway(state).joined || doorway(state).setting.exit || doorway(state).setting.locked,
        checkField("Locked", {
          get: (state) => Boolean(doorway(state).setting.locked),
          set: (locked) => update(() => ({ locked })),
        }),
      ),
    ),
    when(
      (state) => !doorway(state).joined,
      section(
        "Exit",
        checkField("Leads to another module", {
          get: (state) => Boolean(doorway(state).setting.exit),
          set: (on) => update(() => (on ? { exit: noExit } : { exit: undefined, locked: false })),
        }),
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
