// The library of blueprints: the project's, the game's, and those of all its modules.

/** @import {LibrarySection} from "../core/types.js" */
/** @import {IconName} from "../ui/icons.js" */
import { api } from "../core/api.js";
import { store } from "../core/store.js";
import { capital, matches } from "../core/words.js";
import { Dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { optionCard } from "../ui/picker.js";

/** More cards than this are found by searching. */
const MOST_SHOWN = 120;
const WITH_MODELS = ["creature", "placeable", "door", "item"];

/** @typedef {{kind: string, template: string, story?: boolean}} Chosen */

/** They stay from one use to the next. Furniture goes without its story unless one says otherwise. */
const last = { kind: "creature", planet: "", story: /** @type {Record<string, boolean>} */ ({ placeable: false }) };

/** Returns the keys that the map's locks name. */
function keysOfMap() {
  const { rooms, markers } = store.state.document.layout;
  const keys = [
    ...rooms.flatMap(({ doorways }) => doorways.map(({ setting }) => setting.key)),
    ...markers.map(({ object }) => object?.key),
  ];
  return [...new Set(keys)].flatMap((resref) => (resref ? [{ resref, name: "" }] : []));
}

/**
 * @param {string} kind
 * @param {string} template
 * @param {string} name
 * @param {() => void} onclick
 */
function card(kind, template, name, onclick) {
  const hasModel = template && WITH_MODELS.includes(kind);
  const image = hasModel ? `api/thumbnail/blueprint/${kind}/${encodeURIComponent(template)}` : undefined;
  const sign = /** @type {IconName} */ (kind);
  return optionCard({ value: template, name: name || template, detail: template.split("/").at(-1), image, sign }, onclick);
}

/**
 * Lets the person choose a template of one of some kinds, and returns it, or null.
 * @param {string[]} kinds
 * @param {{story?: boolean}} [offer] With story, it also asks whether the template's story is to come along.
 * @returns {Promise<Chosen | null>}
 */
export async function pickTemplate(kinds, offer = {}) {
  const dialog = new Dialog("Library", "picker library");
  /** @type {Chosen | null} */
  let chosen = null;
  /** @type {LibrarySection[] | null} Null while they are on their way. */
  let sections = null;
  const options = (/** @type {string[]} */ values) => values.map((value) => h("option", { value }, capital(value)));
  const kind = fill(h("select", { "aria-label": "Kind", hidden: kinds.length === 1 }), ...options(kinds));
  const planet = h("select", { "aria-label": "Planet" });
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search", autofocus: true });
  const story = h("input", { type: "checkbox" });
  const list = h("div", "cards");

  /** @param {string} template */
  const choose = (template) => {
    chosen = { kind: kind.value, template, story: story.checked || !template.includes("/") ? undefined : false };
    dialog.close();
  };
  const show = () => {
    list.ariaBusy = String(!sections);
    if (!sections) return fill(list, h("p", "empty", "Reading the game…"));
    const found = sections
      .filter((section) => !planet.value || section.planet === planet.value)
      .flatMap((section) => section.blueprints.map((blueprint) => ({ section, ...blueprint })))
      .filter(({ section, name, resref }) => matches(`${name} ${section.module}/${resref} ${section.title}`, search.value));
    const cards = found.slice(0, MOST_SHOWN).flatMap(({ section, name, resref }, i) => {
      const template = section.module ? `${section.module}/${resref}` : resref;
      const heading = section.module ? `${section.title} · ${section.module}` : section.title;
      return [
        section !== found[i - 1]?.section && h("h3", {}, heading),
        card(kind.value, template, name, () => choose(template)),
      ];
    });
    const typed = search.value.trim().toLowerCase();
    return fill(
      list,
      kind.value === "store" && !typed && card("store", "", "A new store", () => choose("")),
      ...cards,
      found.length > MOST_SHOWN && h("p", "empty", `Search to see the other ${found.length - MOST_SHOWN}.`),
      found.length === 0 &&
        h("p", "empty", store.state.workspace.game ? "Nothing found." : "Choose a game to see its blueprints."),
      found.length === 0 && /^(\w+\/)?\w{1,16}$/.test(typed) && card(kind.value, typed, "Use this name", () => choose(typed)),
    );
  };
  const load = async () => {
    const asked = kind.value;
    if (kinds.length > 1) last.kind = asked;
    [sections, story.checked] = [null, last.story[asked] ?? true];
    show();
    const answer = await api.call("blueprints", { kind: asked }, dialog.signal);
    if (asked !== kind.value) return;
    const keys = asked === "item" ? keysOfMap() : [];
    sections = [{ module: "", title: "Keys of this map", planet: "", blueprints: keys }, ...answer];
    const planets = [...new Set(answer.map((section) => section.planet))];
    fill(planet, h("option", { value: "" }, "Everywhere"), ...options(planets));
    planet.value = planets.includes(last.planet) ? last.planet : "";
    show();
  };
  kind.value = kinds.includes(last.kind) ? last.kind : kinds[0];
  kind.addEventListener("change", load);
  search.addEventListener("input", show);
  planet.addEventListener("change", () => {
    last.planet = planet.value;
    show();
  });
  story.addEventListener("change", () => Object.assign(last.story, { [kind.value]: story.checked }));
  dialog.show(
    [h("div", "row", kind, h("span", "search grow", icon("search"), search), planet), list],
    offer.story
      ? [h("label", "check", story, h("span", {}, "From another module, bring its story: scripts, dialogue, plot flag"))]
      : [],
  );
  await Promise.all([load(), dialog.closed]);
  return chosen;
}
