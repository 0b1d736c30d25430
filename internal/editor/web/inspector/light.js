// Lamps, the light of rooms that are lit afresh, and baking.

/** @import {State} from "../core/store.js" */
/** @import {Settings, Vec3} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
import { define } from "../core/commands.js";
import { changeSettings, edit } from "../core/document.js";
import { heldLamp, usualLamp } from "../core/held-lamp.js";
import { findMarker, findRoom } from "../core/layout.js";
import { idle } from "../core/queue.js";
import { store } from "../core/store.js";
import { plural } from "../core/words.js";
import { runIn } from "../dialogs/job.js";
import { defineMarkerTool } from "../objects/tools.js";
import { button, commandButton } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { h, when } from "../ui/dom.js";
import {
  checkField,
  choiceField,
  colourField,
  groupSwitch,
  keyed,
  note,
  numberField,
  parseColour,
  section,
  sliderField,
} from "../ui/fields.js";
import { findingList } from "../ui/findings.js";
import { objectKey } from "./marker.js";
import { addSection } from "./sections.js";

defineMarkerTool("lamp", "Add a lamp", "Shift+L");

// A drag ends in an edit, or else is given up.
store.watch(["document"], () => heldLamp.release());
for (const type of ["pointerup", "pointercancel", "keyup", "focusout"])
  addEventListener(type, () => heldLamp.now && setTimeout(() => idle().then(() => heldLamp.release())));

/** @param {number} id */
function lampSection(id) {
  const lamp = () => findMarker(store.state.document.layout, id);
  /** @type {(field: HTMLElement, changes: (value: string) => object) => HTMLElement} */
  const previewing = (field, changes) => {
    field.addEventListener("input", ({ target }) =>
      heldLamp.hold(lamp(), changes(/** @type {HTMLInputElement} */ (target).value)),
    );
    return field;
  };
  const radius = objectKey(id, "radius", usualLamp.radius);
  return section(
    "Light",
    keyed(
      "color",
      previewing(colourField("Colour", objectKey(id, "color", usualLamp.color)), (value) => ({ color: parseColour(value) })),
    ),
    previewing(sliderField("Size", radius, { min: 1, max: 30, step: 0.5 }), (value) => ({ radius: Number(value) })),
    keyed("radius", numberField("Radius", radius, { min: 0.5, max: 100, unit: "m", title: "Where its light ends" })),
    note("It shows in the 3D view, and lights creatures too."),
  );
}

addSection("marker", (id) => findMarker(store.state.document.layout, id)?.kind === "lamp" && lampSection(id));

addSection("room", (id) =>
  section(
    "Light",
    choiceField(
      "Lightmaps",
      {
        get: (state) => String(findRoom(state.document.layout, id)?.relight ?? ""),
        set: (value) => edit({ relight: { rooms: [id], value: value ? value === "true" : null } }),
      },
      (state) => [
        ["", state.document.settings.light.relight ? "As the map: afresh" : "As the map: its own"],
        ["false", "Its own, and lamps"],
        ["true", "Lit afresh"],
      ],
    ),
  ),
);

/** @typedef {Settings["light"]} Light */

/** @param {(light: Light) => Partial<Light>} change */
const update = (change) => changeSettings(({ light }) => ({ light: { ...light, ...change(light) } }));

/** @param {Readonly<State>} state */
const lightOf = (state) => state.document.settings.light;

/** @type {(key: "ambient" | "sky", usual: (state: Readonly<State>) => Vec3) => Binding<Vec3>} */
const colour = (key, usual) => ({
  get: (state) => lightOf(state)[key] ?? usual(state),
  set: (value) => update(() => ({ [key]: value })),
});

function sunFields() {
  /** @type {NonNullable<Light["sun"]>} */
  const usual = { color: [1, 0.93, 0.8], heading: 215, elevation: 45 };
  /** @type {<Key extends keyof typeof usual>(key: Key) => Binding<(typeof usual)[Key]>} */
  const sun = (key) => ({
    get: (state) => (lightOf(state).sun ?? usual)[key],
    set: (value) => update((light) => ({ sun: { ...usual, ...light.sun, [key]: value } })),
  });
  return [
    groupSwitch(
      "Sun",
      "sun",
      (state) => lightOf(state).sun,
      (change) => update((light) => ({ sun: change(light.sun) })),
      usual,
    ),
    when(
      (state) => lightOf(state).sun,
      h(
        "div",
        { class: "fields", "data-key": "light.sun" },
        colourField("Sunlight", sun("color")),
        numberField("Heading", sun("heading"), { unit: "°", title: "0 is to the right in the plan, and 90 is up" }),
        numberField("Elevation", sun("elevation"), { min: 0, max: 90, unit: "°" }),
      ),
    ),
  ];
}

addSection("map", () =>
  section(
    "Lightmaps",
    checkField("Light all rooms afresh", {
      get: (state) => Boolean(lightOf(state).relight),
      set: (relight) => update(() => ({ relight })),
    }),
    when(
      (state) => lightOf(state).relight || state.document.layout.rooms.some(({ relight }) => relight),
      h(
        "div",
        "fields",
        keyed(
          "light.ambient",
          colourField(
            "Ambient",
            colour("ambient", () => [0.2, 0.2, 0.22]),
          ),
        ),
        keyed(
          "light.sky",
          colourField(
            "Skylight",
            colour("sky", (state) => (state.document.settings.skybox ? [0.62, 0.67, 0.78] : [0, 0, 0])),
          ),
        ),
        ...sunFields(),
      ),
    ),
    h("div", "row", commandButton("bake", { icon: "lamp", label: "Bake…", kind: "" })),
  ),
);

/**
 * @param {number} baked
 * @param {number} unchanged
 */
function outcome(baked, unchanged) {
  if (baked + unchanged === 0) {
    return "The rooms keep their own lightmaps, now blended at the doorways. To change their light, add a lamp or light them afresh.";
  }
  if (baked === 0) return "The light is up to date.";
  const kept = unchanged > 0 ? `, and kept the light of ${unchanged} more` : "";
  return `Baked ${plural(baked, "room")}${kept}. Builds will use these lightmaps.`;
}

/**
 * @param {Dialog} dialog
 * @param {boolean} best
 */
async function bake(dialog, best) {
  const { baked, unchanged, findings } = await runIn(dialog, "bake", { best }).catch((error) => {
    dialog.close();
    throw error;
  });
  store.set({ bakes: store.state.bakes + 1 });
  dialog.show(
    [h("p", {}, outcome(baked, unchanged)), findingList(findings)],
    [button("Done", () => dialog.close(), { kind: "primary" })],
  );
}

function showBake() {
  const dialog = new Dialog("Bake the light");
  dialog.show(
    [
      h(
        "p",
        {},
        "The lightmaps are kept in the map's project. Without them, each build bakes a rough draft of its own. The best quality takes five times as long.",
      ),
    ],
    [
      button("Cancel", () => dialog.close()),
      button("Bake at best quality", () => bake(dialog, true)),
      button("Bake", () => bake(dialog, false), { kind: "primary" }),
    ],
  );
}

define("File", [
  {
    id: "bake",
    title: "Bake the light…",
    keys: ["Ctrl+Shift+L"],
    enabled: (state) => state.document.layout.rooms.length > 0,
    run: showBake,
  },
]);
