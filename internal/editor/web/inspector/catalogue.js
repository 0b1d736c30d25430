// What the game has for settings to name. It is only a help: any value can be typed.

/** @import {Catalogue, ModuleList} from "../core/types.js" */
import { api } from "../core/api.js";
import { store } from "../core/store.js";
import { h, rebuilt, refresh } from "../ui/dom.js";
import { textField } from "../ui/fields.js";

/** @type {Map<string, any>} */
const answers = new Map();

/**
 * Returns the game's answer to a question, or the fallback until it has come.
 * @param {"catalogue" | "modules"} name
 * @param {any} fallback
 */
function asked(name, fallback) {
  const key = JSON.stringify([store.state.workspace.game, name]);
  if (!answers.has(key)) {
    answers.set(key, fallback);
    api.call(name).then(
      (answer) => answers.set(key, answer) && refresh(),
      () => {}, // then there is nothing to suggest
    );
  }
  return answers.get(key);
}

addEventListener("focus", () => answers.clear()); // the game may have changed meanwhile

/** @returns {Catalogue} */
export const catalogue = () => asked("catalogue", { music: [], ambient: [], modules: [] });

/**
 * Returns the game's modules with their titles, which take longer to read than their names.
 * @returns {(string | [string, string])[]}
 */
export function moduleSuggestions() {
  /** @type {ModuleList | null} */
  const list = asked("modules", null);
  return list?.modules.map(({ name, title }) => [name, title]) ?? catalogue().modules;
}

let lists = 0;

/**
 * Returns a text field that suggests values.
 * @param {string} label
 * @param {import("../ui/fields.js").Binding<string>} binding
 * @param {() => (string | [value: string, label: string])[]} suggest
 * @param {import("../ui/dom.js").Attributes} [attributes]
 */
export function suggestingField(label, binding, suggest, attributes = {}) {
  const list = rebuilt(
    h("datalist", { id: `suggestions-${++lists}` }),
    () => suggest().join(),
    () => suggest().map((entry) => h("option", Array.isArray(entry) ? { value: entry[0], label: entry[1] } : { value: entry })),
  );
  return h("div", {}, textField(label, binding, { list: list.id, ...attributes }), list);
}
