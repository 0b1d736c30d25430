// The look of the map or of rooms, and of the surface that was clicked in the 3D view.

/** @import {State} from "../core/store.js" */
/** @import {Look, Mood, SetLook, Vec3} from "../core/types.js" */
import { api } from "../core/api.js";
import { change, edit } from "../core/document.js";
import { findRoom } from "../core/layout.js";
import { store } from "../core/store.js";
import { button, iconButton } from "../ui/buttons.js";
import { h, rebuilt, refresh, text, when } from "../ui/dom.js";
import { checkField, choiceField, colourField, keyed, note, section } from "../ui/fields.js";
import { pickerField, pickOption } from "../ui/picker.js";
import { textureOptions } from "./choices.js";
import { addSection } from "./sections.js";

/** @typedef {(state: Readonly<State>) => number[]} Scope The ids of some rooms, or none for the whole map. */

/** @type {Mood[]} */
let moods = [];

/** @type {(scope: Scope, change: SetLook["change"]) => unknown} */
const changeLook = (scope, change) => edit((state) => ({ look: { rooms: scope(state), change } }));

/** @type {(scope: Scope, state: Readonly<State>) => Look} Of several rooms, the first one's. */
function lookOf(scope, state) {
  const [first] = scope(state);
  return (first === undefined ? state.document.look : findRoom(state.document.layout, first)?.look) ?? {};
}

/** @param {Scope} scope */
function tintFields(scope) {
  /** @param {Readonly<State>} state */
  const tint = (state) => lookOf(scope, state).tint;
  const mood = choiceField(
    "Mood",
    {
      get: (state) => (tint(state) ? (moods.find((mood) => String(mood.tint) === String(tint(state)))?.name ?? "custom") : ""),
      set: (name) => name !== "custom" && changeLook(scope, { noTint: true, tint: moods.find((m) => m.name === name)?.tint }),
    },
    (state) => [
      ["", scope(state).length > 0 && state.document.look.tint ? "as the map" : "none"],
      ...moods.map(({ name }) => /** @type {[string, string]} */ ([name, name])),
    ],
  );
  /** @type {Vec3} */
  const white = [1, 1, 1];
  return [
    mood,
    colourField("Tint", {
      get: (state) => tint(state) ?? state.document.look.tint ?? white,
      set: (tint) => changeLook(scope, { tint }),
    }),
  ];
}

/** @param {Scope} scope */
async function restyle(scope) {
  const kits = store.state.library?.kits.filter(({ components }) => components.length > 0) ?? [];
  const like = await pickOption(
    "Take floors, walls and ceilings from",
    kits.map(({ id, name, components }) => ({ value: id, name, image: `api/thumbnail/room/${components[0].shape}` })),
  );
  if (like) await changeLook(scope, { like });
}

/**
 * Returns a row for each replaced texture and each hidden mesh.
 * @param {Scope} scope
 * @param {Look} look
 */
function changeRows(scope, { textures = {}, hide = [], open_floor: open = [] }) {
  const replaced = Object.entries(textures).map(([old, replacement]) =>
    h(
      "div",
      "row",
      h("span", { class: "grow muted", title: `${old} → ${replacement}` }, `${old} → ${replacement}`),
      iconButton("close", `Put ${old} back`, () => changeLook(scope, { textures: { [old]: "" } })),
    ),
  );
  const hidden = hide.map((mesh) =>
    h(
      "div",
      "row",
      h("span", { class: "grow muted", title: `${mesh} is hidden` }, `${mesh} is hidden`),
      checkField("Open floor", {
        get: () => open.includes(mesh),
        set: (openFloor) => changeLook(scope, { hide: [mesh], openFloor }),
      }),
      iconButton("eye", `Show ${mesh}`, () => changeLook(scope, { show: [mesh] })),
    ),
  );
  return [...replaced, ...hidden];
}

/** @param {Scope} scope */
function lookSection(scope) {
  const element = section(
    "Look",
    when((state) => !state.surface, h("div", "fields", ...tintFields(scope))),
    rebuilt(
      h("div"),
      (state) => JSON.stringify(lookOf(scope, state)),
      (state) => changeRows(scope, lookOf(scope, state)),
    ),
    when(
      (state) => lookOf(scope, state).add_floor,
      checkField("Generate missing floor", {
        get: (state) => Boolean(lookOf(scope, state).add_floor),
        set: (addFloor) => changeLook(scope, { addFloor }),
      }),
    ),
    h(
      "div",
      "row",
      button("Restyle…", () => restyle(scope), { icon: "picture" }),
      when(
        (state) => Object.keys(lookOf(scope, state)).length,
        button("Reset look", () => changeLook(scope, { reset: true })),
      ),
    ),
    note("Click a surface in the 3D view to replace its texture or hide it."),
  );
  return keyed("look", element);
}

/**
 * Returns the section for the surface of a room that was last clicked.
 * @param {number} room
 */
export function surfaceSection(room) {
  let wholeMap = false;
  /** @type {Scope} */
  const scope = () => (wholeMap ? [] : [room]);
  const surface = () => store.state.surface ?? { room, texture: "", mesh: "" };
  /** @param {Readonly<State>} state */
  const replacement = (state) =>
    lookOf(scope, state).textures?.[surface().texture] ?? state.document.look.textures?.[surface().texture] ?? "";
  /** @param {Readonly<State>} state */
  const options = async (state) => {
    const kit = findRoom(state.document.layout, room)?.kit ?? "";
    const [textures, files] = await Promise.all([textureOptions(state, kit), api.call("project-images")]);
    return [
      { value: "", name: "Its own" },
      ...files.map((file) => ({ value: file, name: file, group: "This map's project" })),
      ...textures.map((option) => ({ ...option, value: `${option.kit}/${option.value}` })),
    ];
  };
  const hide = (/** @type {boolean} */ openFloor) => changeLook(() => [room], { hide: [surface().mesh], openFloor });
  const element = section(
    "Surface",
    note(text(() => `${surface().mesh ? `Mesh ${surface().mesh}` : "Generated"}, texture ${surface().texture || "none"}`)),
    when(
      () => surface().texture,
      h(
        "div",
        "fields",
        pickerField(
          "Texture",
          { get: replacement, set: (value) => changeLook(scope, { textures: { [surface().texture]: value } }) },
          options,
          (value) => value || surface().texture,
        ),
        checkField("Replace it in all rooms", { get: () => wholeMap, set: (on) => (wholeMap = on) }),
        h(
          "div",
          "row",
          button("Copy as PNG to paint", () => change("copy-texture", { room, texture: surface().texture, wholeMap })),
        ),
      ),
    ),
    when(
      (state) => surface().mesh && !lookOf(() => [room], state).hide?.includes(surface().mesh),
      h(
        "div",
        "row",
        button("Hide", () => hide(false)),
        button("Hide and open floor", () => hide(true)),
      ),
    ),
    ...tintFields(() => [room]),
  );
  return when((state) => state.surface?.room === room, element);
}

addSection("map", () => lookSection(() => []));
addSection("room", (id) => lookSection(() => [id]));
addSection("rooms", () => lookSection((state) => state.selection.rooms));

api.call("moods").then((all) => {
  moods = all;
  refresh();
});

store.watch(["selection"], ({ selection: { rooms }, surface }) => {
  if (surface && (rooms.length !== 1 || rooms[0] !== surface.room)) store.set({ surface: null });
});
