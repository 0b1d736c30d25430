// The inspector's sections for an object, a doorway's door, a room's furniture and the area's scripts.

/** @import {State} from "../core/store.js" */
/** @import {Binding} from "../ui/fields.js" */
/** @import {Subject} from "./fields.js" */
import { changeDoorway, changeSettings, edit } from "../core/document.js";
import { findDoorway, findMarker, findRooms } from "../core/layout.js";
import { store } from "../core/store.js";
import { plural } from "../core/words.js";
import { moduleSuggestions, suggestingField } from "../inspector/catalogue.js";
import { changeObject, objectKey } from "../inspector/marker.js";
import { addSection } from "../inspector/sections.js";
import { button, commandButton } from "../ui/buttons.js";
import { h, text, when } from "../ui/dom.js";
import { checkField, groupSwitch, keyed, note, numberField, section, textField } from "../ui/fields.js";
import {
  factionField,
  inherited,
  lockFields,
  overrideField,
  scriptsAndFields,
  storyField,
  templateList,
  textKey,
  trapFields,
  withForms,
  withLibrary,
} from "./fields.js";
import { pickTemplate } from "./library.js";
import { remember } from "./tools.js";

/** @param {Subject} subject */
function templateField(subject) {
  const choose = async () => {
    const chosen = await pickTemplate([subject.kind], { story: true });
    if (chosen) remember(chosen);
    if (chosen) await subject.update(() => ({ template: chosen.template, story: chosen.story, model: undefined }));
  };
  const optional = ["waypoint", "trigger", "encounter", "store"].includes(subject.kind);
  /** @param {Readonly<State>} state */
  const otherwise = (state) => subject.get(state).model ?? (optional ? "Optional" : "NAME or MODULE/NAME");
  return keyed(
    "template",
    withLibrary(overrideField("Template", textKey(subject, "template"), otherwise), "Choose the template", choose),
  );
}

/**
 * @param {Subject} subject
 * @param {string[]} keys
 */
const namingFields = (subject, keys) => [
  keyed(
    "tag",
    overrideField("Tag", textKey(subject, "tag"), (state) => inherited(subject, state).fields.Tag ?? "For scripts and exits"),
  ),
  overrideField("Name", textKey(subject, "name"), (state) => inherited(subject, state).name, ""),
  keys.includes("conversation") &&
    keyed(
      "conversation",
      overrideField("Dialogue", textKey(subject, "conversation"), (state) => inherited(subject, state).fields.Conversation),
    ),
];

/** @param {Subject} subject */
const lockedField = (subject) =>
  checkField("Locked", {
    get(state) {
      const { locked, key, difficulty } = subject.get(state);
      return locked ?? (Boolean(key) || difficulty !== undefined || inherited(subject, state).fields.Locked === "1");
    },
    set: (locked) => subject.update(() => ({ locked })),
  });

/** @param {number} id */
function exitSection(id) {
  /** @param {Readonly<State>} state */
  const exitOf = (state) => findMarker(state.document.layout, id)?.object?.exit;
  /** @type {(key: "module" | "waypoint" | "label") => Binding<string>} */
  const part = (key) => ({
    get: (state) => exitOf(state)?.[key] ?? "",
    set: (value) => changeObject(id, ({ exit }) => ({ exit: { ...exit, [key]: value.trim() } })),
  });
  const fields = h(
    "div",
    "fields",
    suggestingField("Module", part("module"), moduleSuggestions, { class: "code", placeholder: "This one" }),
    textField("Waypoint", part("waypoint"), { class: "code", placeholder: "Its tag" }),
    textField("Label", part("label"), { placeholder: "Shown to the player" }),
  );
  const leads = groupSwitch(
    "Leads to a waypoint",
    `exit of ${id}`,
    exitOf,
    (change) => changeObject(id, ({ exit }) => ({ exit: change(exit) })),
    {},
  );
  return keyed("exit", section("Exit", leads, when(exitOf, fields)));
}

/** @param {number} id */
const cameraSection = (id) =>
  section(
    "Camera",
    numberField("Number", objectKey(id, "number", 0), { min: 0, step: 1, title: "What dialogues call it by" }),
    numberField("Height", objectKey(id, "height", 0), { unit: "m" }),
    numberField("Pitch", objectKey(id, "pitch", 90), { min: 0, max: 180, unit: "°", title: "0 looks down, and 90 is level" }),
    numberField("Field of view", objectKey(id, "field_of_view", 55), { min: 1, max: 170, unit: "°" }),
    h("div", "row", commandButton("look-through", { icon: "eye", label: "Look through it", kind: "" })),
  );

/**
 * @param {number} id
 * @param {Subject} subject
 */
function encounterFields(id, { get, update }) {
  const addSpawn = () =>
    changeObject(id, ({ position: [x, y, z], spawns = [] }) => ({
      spawns: [...spawns, { position: [x + 1 + spawns.length, y, z], facing: 90 }],
    }));
  return [
    keyed(
      "creatures",
      templateList(
        "Creatures",
        "creature",
        (state) => get(state).creatures ?? [],
        (change) => update(({ creatures = [] }) => ({ creatures: change(creatures) })),
      ),
    ),
    h(
      "div",
      "row",
      text((state) => plural(get(state).spawns?.length ?? 0, "spawn point"), "field-name grow"),
      button("Add one", addSpawn, { icon: "plus", kind: "quiet" }),
    ),
  ];
}

/**
 * Returns the settings of an object of any kind that a GIT holds.
 * @param {number} id
 * @param {string} kind
 */
export function objectSections(id, kind) {
  /** @type {Subject} */
  const subject = {
    kind,
    get: (state) => findMarker(state.document.layout, id)?.object ?? {},
    update: (change) => changeObject(id, change),
  };
  /** @type {(state: Readonly<State>) => string[]} */
  const inventory = (state) => subject.get(state).inventory ?? inherited(subject, state).inventory;
  return withForms((forms) => {
    const { keys = [], scripts = [] } = forms[kind] ?? {};
    const has = (/** @type {string} */ key) => keys.includes(key);
    return [
      has("template") &&
        h(
          "div",
          "section",
          templateField(subject),
          kind !== "waypoint" && storyField(subject),
          ...namingFields(subject, keys),
          has("note") && textField("Map note", textKey(subject, "note"), { placeholder: "Shown on the minimap" }),
          has("store") &&
            keyed(
              "store",
              overrideField("Store", textKey(subject, "store"), () => "The tag of one to open"),
            ),
          has("faction") && factionField(subject),
          has("inventory") &&
            keyed(
              "inventory",
              templateList("Inventory", "item", inventory, (change) =>
                subject.update(() => ({ inventory: change(inventory(store.state)) })),
              ),
            ),
          ...(has("creatures") ? encounterFields(id, subject) : []),
          has("outline") &&
            keyed(
              "outline",
              note("In the plan, drag a corner to move it, and the middle of a side to add one. Shift-click removes one."),
            ),
        ),
      has("number") && cameraSection(id),
      has("key") && section("Lock", lockedField(subject), ...lockFields(subject), ...trapFields(subject)),
      has("trap") && !has("key") && h("div", "section", ...trapFields(subject)),
      has("exit") && exitSection(id),
      ...(has("fields") ? scriptsAndFields(subject, scripts) : []),
    ];
  });
}

addSection("doorway", (ref) => {
  /** @param {Readonly<State>} state */
  const doorway = (state) => findDoorway(state.document.layout, ref);
  /** @type {Subject} */
  const subject = {
    kind: "door",
    get: (state) => doorway(state)?.setting ?? {},
    update: (change) =>
      changeDoorway(ref, (setting) => {
        const changed = { ...setting, ...change(setting) };
        return { ...changed, locked: changed.locked || Boolean(changed.key) || changed.difficulty !== undefined };
      }),
  };
  return when(
    (state) => (doorway(state)?.joined || doorway(state)?.setting.exit) && !doorway(state)?.setting.no_door,
    withForms(({ door }) => [
      section("Its door", ...lockFields(subject), ...trapFields(subject), ...namingFields(subject, door.keys)),
      ...scriptsAndFields(subject, door.scripts),
    ]),
  );
});

function furnitureSection() {
  /** @param {Readonly<State>} state */
  const rooms = ({ document, selection }) => findRooms(document.layout, selection.rooms).filter(({ furniture }) => furniture > 0);
  const furnished = checkField("Furnished", {
    get: (state) => rooms(state).every((room) => room.furnished),
    set: (on) => edit((state) => ({ furnish: { rooms: rooms(state).map(({ id }) => id), on } })),
  });
  const count = (/** @type {State} */ state) => rooms(state).reduce((sum, room) => sum + room.furniture, 0);
  return when(
    count,
    h(
      "div",
      "section",
      furnished,
      note(text((state) => `Brings what stood here in the game: ${plural(count(state), "object")}.`)),
    ),
  );
}
addSection("room", furnitureSection);
addSection("rooms", furnitureSection);

addSection("map", () =>
  withForms((forms) =>
    /** @type {const} */ ([
      ["Area", "areaFields"],
      ["Module", "moduleFields"],
    ]).flatMap(([whose, key]) => {
      /** @type {Subject} */
      const subject = {
        kind: whose.toLowerCase(),
        get: (state) => ({ fields: state.document.settings[key] }),
        update: (change) => changeSettings((settings) => ({ [key]: change({ fields: settings[key] }).fields })),
      };
      return scriptsAndFields(subject, forms[subject.kind].scripts, whose);
    }),
  ),
);
