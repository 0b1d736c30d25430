/** @import {State} from "../core/store.js" */
/** @import {Settings} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
import { api } from "../core/api.js";
import { edit } from "../core/document.js";
import { near } from "../core/geometry.js";
import { reveal, select } from "../core/selection.js";
import { store } from "../core/store.js";
import { button, commandButton, iconButton } from "../ui/buttons.js";
import { h, rebuilt, text, when } from "../ui/dom.js";
import {
  checkField,
  choiceField,
  colourField,
  note,
  numberField,
  pointField,
  section,
  sliderField,
  textField,
} from "../ui/fields.js";
import { catalogue } from "./catalogue.js";

/** @param {(settings: Settings) => Partial<Settings>} change */
const update = (change) => edit(({ document: { settings } }) => ({ settings: { ...settings, ...change(settings) } }));

/**
 * @template {keyof Settings} Key
 * @param {Key} key
 * @returns {Binding<Settings[Key]>}
 */
const setting = (key) => ({ get: (state) => state.document.settings[key], set: (value) => update(() => ({ [key]: value })) });

/**
 * @param {string} language
 * @returns {Binding<string>}
 */
const nameIn = (language) => ({
  get: (state) => state.document.settings.names[language] ?? "",
  set: (name) =>
    update(({ names }) => ({
      names: Object.fromEntries(Object.entries({ ...names, [language]: name }).filter(([, words]) => words)),
      strRef: -1, // the game's own line would hide what was typed
    })),
});

function areaSection() {
  const others = store.state.workspace.languages.slice(1);
  return section(
    "Area",
    textField("Name", nameIn("0")),
    when((s) => s.document.settings.strRef >= 0, note("The game shows a line of its own text. Type a name to replace that.")),
    textField("Module id", setting("id"), {
      maxlength: 16,
      class: "code",
      title: "The module's file name, and what you warp to",
    }),
    choiceField("Game", setting("target"), () => [
      ["", "The chosen game"],
      ["k1", "KotOR"],
      ["k2", "KotOR II"],
    ]),
    h(
      "details",
      {},
      h("summary", {}, "Name in other languages"),
      ...others.map(({ value, label }) => textField(label, nameIn(String(value)), { placeholder: "As above" })),
    ),
  );
}

function entrySection() {
  /** @param {Readonly<State>} state */
  const entry = (state) => state.document.layout.markers.find(({ kind }) => kind === "entry");
  const show = () => {
    const marker = entry(store.state);
    if (!marker) return;
    select({ marker: { room: marker.room, index: marker.index } });
    reveal(near(marker.position, 8));
  };
  /** @param {Readonly<State>} state */
  const words = (state) => {
    const room = state.document.layout.rooms[entry(state)?.room ?? -1];
    return room ? `The player arrives in ${room.name}.` : "Not set. The build picks a place on the floor.";
  };
  return section(
    "Entry point",
    note(text(words)),
    h(
      "div",
      "row",
      commandButton("tool-entry", { icon: "entry", label: "Set entry", kind: "" }),
      when(entry, button("Show", show)),
    ),
  );
}

function lookSection() {
  const usualFog = /** @type {NonNullable<Settings["fog"]>} */ ({ color: [0.1, 0.12, 0.16], near: 20, far: 80 });
  /** @type {<Key extends keyof typeof usualFog>(key: Key) => Binding<(typeof usualFog)[Key]>} */
  const fog = (key) => ({
    get: (state) => (state.document.settings.fog ?? usualFog)[key],
    set: (value) => update((settings) => ({ fog: { ...usualFog, ...settings.fog, [key]: value } })),
  });
  const skyPosition = pointField(
    "Sky position",
    (state) => state.document.settings.skyPosition,
    (change) => update(({ skyPosition }) => ({ skyPosition: change(skyPosition) })),
  );
  return section(
    "Light and sky",
    colourField("Lighting", setting("lighting")),
    choiceField("Sky", setting("skybox"), ({ library }) => [
      ["", "None"],
      ...[...new Set(library?.kits.flatMap((kit) => kit.skies))].map((sky) => /** @type {[string, string]} */ ([sky, sky])),
    ]),
    when((state) => state.document.settings.skybox, skyPosition),
    checkField("Fog", {
      get: (state) => Boolean(state.document.settings.fog),
      set: (on) => update(() => ({ fog: on ? usualFog : null })),
    }),
    when(
      (state) => state.document.settings.fog,
      h(
        "div",
        "fields",
        colourField("Fog colour", fog("color")),
        numberField("Begins at", fog("near"), { min: 0, unit: "m" }),
        numberField("Hides all at", fog("far"), { min: 0, unit: "m" }),
      ),
    ),
  );
}

/**
 * @param {keyof Settings["sound"]} key
 * @param {number} [usual]
 * @returns {Binding<number>}
 */
const sound = (key, usual = 0) => ({
  get: (state) => state.document.settings.sound[key] || usual,
  set: (value) => update((settings) => ({ sound: { ...settings.sound, [key]: value } })),
});

/**
 * Offers the rows of the game's table by name or, without the table, by number.
 * @param {string} label
 * @param {keyof Settings["sound"]} key
 * @param {"music" | "ambient"} table
 */
function soundField(label, key, table) {
  const { get, set } = sound(key);
  const byName = () =>
    choiceField(label, { get: (state) => String(get(state)), set: (row) => set(Number(row)) }, () =>
      [{ value: 0, label: "None" }, ...catalogue()[table]].map((row) => [String(row.value), row.label]),
    );
  const title = `A row of ${table === "music" ? "ambientmusic" : "ambientsound"}.2da. Row 0 is silence.`;
  const listed = () => catalogue()[table].length > 0;
  return rebuilt(h("div"), listed, () => [
    listed() ? byName() : numberField(label, { get, set }, { min: 0, step: 1, unit: "row", title }),
  ]);
}

/** @param {File} file */
async function useLoadScreen(file) {
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(String(reader.result)),
      onerror: () => reject(reader.error),
    });
    reader.readAsDataURL(file);
  });
  await api.call("keep-picture", { name: file.name, data: url.slice(url.indexOf(",") + 1) });
  await update(() => ({ loadScreen: file.name }));
}

function loadScreenSection() {
  const picker = h("input", { type: "file", accept: ".png,.jpg,.jpeg,.tga,.tpc", hidden: true, "aria-label": "Load screen" });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    return file && useLoadScreen(file);
  });
  const remove = iconButton("close", "Remove the load screen", () => update(() => ({ loadScreen: "" })));
  return section(
    "Load screen",
    h(
      "div",
      "row",
      text((state) => state.document.settings.loadScreen || "None", "grow muted"),
      when((state) => state.document.settings.loadScreen, remove),
      button("Choose…", () => picker.click()),
    ),
    picker,
  );
}

export const mapPanel = () => [
  h("header", "panel-head", h("h2", {}, "Map")),
  areaSection(),
  entrySection(),
  lookSection(),
  section(
    "Sound",
    soundField("Music", "music", "music"),
    soundField("In battle", "battle_music", "music"),
    soundField("Ambience", "ambient", "ambient"),
    when((state) => state.document.settings.sound.ambient, sliderField("Volume", sound("volume", 64), { min: 1, max: 127 })),
  ),
  loadScreenSection(),
];
