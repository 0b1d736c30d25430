/** @import {State} from "../core/store.js" */
/** @import {Choice, Settings} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
import { change, changeSettings } from "../core/document.js";
import { ENTRY, findMarker, findRoom } from "../core/layout.js";
import { selectAndReveal } from "../core/selection.js";
import { store } from "../core/store.js";
import { uploadOf } from "../core/upload.js";
import { button, commandButton, iconButton } from "../ui/buttons.js";
import { h, rebuilt, text, when } from "../ui/dom.js";
import {
  checkField,
  choiceField,
  colourField,
  groupSwitch,
  keyed,
  note,
  numberField,
  pointField,
  section,
  sliderField,
  textField,
} from "../ui/fields.js";
import { catalogue } from "./catalogue.js";
import { skyField } from "./choices.js";

/**
 * @template {keyof Settings} Key
 * @param {Key} key
 * @returns {Binding<Settings[Key]>}
 */
const setting = (key) => ({
  get: (state) => state.document.settings[key],
  set: (value) => changeSettings(() => ({ [key]: value })),
});

/**
 * @param {string} language
 * @returns {Binding<string>}
 */
const nameIn = (language) => ({
  get: (state) => state.document.settings.names[language] ?? "",
  set: (name) =>
    changeSettings(({ names }) => ({
      names: Object.fromEntries(Object.entries({ ...names, [language]: name }).filter(([, words]) => words)),
      strRef: -1, // the game's own line would hide what was typed
    })),
});

function areaSection() {
  const { languages } = store.state.workspace;
  /** @type {(choice: Choice, gender: number) => HTMLElement} */
  const inLanguage = ({ value, label }, gender) =>
    textField(
      label,
      nameIn(String(value + gender)),
      gender ? { placeholder: "The same", "aria-label": `${label}, feminine` } : { placeholder: "As above" },
    );
  return section(
    "Area",
    textField("Name", nameIn("0")),
    when((s) => s.document.settings.strRef >= 0, note("The game shows a line of its own text. Type a name to replace that.")),
    keyed(
      "module_id",
      textField("Module id", setting("id"), {
        maxlength: 16,
        class: "code",
        title: "The module's file name, and what you warp to",
      }),
    ),
    when(
      (s) => s.document.settings.replacesModule || s.problems.list.some(({ finding }) => finding.id === "replaces-game-module"),
      checkField("Replaces the game's module of this id", setting("replacesModule")),
    ),
    keyed(
      "target_game_type",
      choiceField("Game", setting("target"), () => [
        ["", "As chosen"],
        ["k1", "KotOR"],
        ["k2", "KotOR II"],
      ]),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Name in other languages"),
      ...languages.slice(1).map((language) => inLanguage(language, 0)),
    ),
    h("details", {}, h("summary", {}, "Name for a female player"), ...languages.map((language) => inLanguage(language, 1))),
  );
}

function entrySection() {
  /** @param {Readonly<State>} state */
  const entry = (state) => findMarker(state.document.layout, ENTRY);
  const show = () => selectAndReveal({ marker: ENTRY });
  /** @param {Readonly<State>} state */
  const words = (state) => {
    const room = findRoom(state.document.layout, entry(state)?.room);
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

function lightAndSkySection() {
  const usualFog = /** @type {NonNullable<Settings["fog"]>} */ ({ color: [0.1, 0.12, 0.16], near: 20, far: 80 });
  /** @type {<Key extends keyof typeof usualFog>(key: Key) => Binding<(typeof usualFog)[Key]>} */
  const fog = (key) => ({
    get: (state) => (state.document.settings.fog ?? usualFog)[key],
    set: (value) => changeSettings((settings) => ({ fog: { ...usualFog, ...settings.fog, [key]: value } })),
  });
  const skyPosition = pointField(
    "Sky position",
    (state) => state.document.settings.skyPosition,
    (change) => changeSettings(({ skyPosition }) => ({ skyPosition: change(skyPosition) })),
  );
  return section(
    "Light and sky",
    colourField("Lighting", setting("lighting")),
    keyed("skybox", skyField(setting("skybox"))),
    when((state) => state.document.settings.skybox, skyPosition),
    groupSwitch(
      "Fog",
      "fog",
      (state) => state.document.settings.fog,
      (change) => changeSettings(({ fog }) => ({ fog: change(fog) ?? null })),
      usualFog,
    ),
    when(
      (state) => state.document.settings.fog,
      h(
        "div",
        { class: "fields", "data-key": "fog" },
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
  set: (value) => changeSettings((settings) => ({ sound: { ...settings.sound, [key]: value } })),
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
  return rebuilt(keyed(`sound.${key}`, h("div")), listed, () => [
    listed() ? byName() : numberField(label, { get, set }, { min: 0, max: 65535, step: 1, unit: "row", title }),
  ]);
}

function loadScreenSection() {
  const picker = h("input", {
    type: "file",
    accept: ".png,.jpg,.jpeg,.tga,.tpc,.dds",
    hidden: true,
    "aria-label": "Load screen",
  });
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) await change("load-screen", await uploadOf(file));
  });
  const remove = iconButton("close", "Remove the load screen", () => changeSettings(() => ({ loadScreen: "" })));
  return section(
    "Load screen",
    h(
      "div",
      { class: "row", "data-key": "load_screen" },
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
  lightAndSkySection(),
  section(
    "Sound",
    soundField("Music", "music", "music"),
    soundField("In battle", "battle_music", "music"),
    soundField("Ambience", "ambient", "ambient"),
    when((state) => state.document.settings.sound.ambient, sliderField("Volume", sound("volume", 64), { min: 1, max: 127 })),
  ),
  loadScreenSection(),
  section(
    "Project",
    note("Scripts and other files for the module, and what other tools have changed in it."),
    h("div", "row", commandButton("project", { icon: "folder", label: "Show…", kind: "" })),
  ),
];
