// The doors, skies and textures to choose from: each once, and those of the nearest kit first.

/** @import {State} from "../core/store.js" */
/** @import {KitView} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
/** @import {Option} from "../ui/picker.js" */
import { api } from "../core/api.js";
import { rounded } from "../core/words.js";
import { pickerField, thumbnailOf } from "../ui/picker.js";

/**
 * Returns the kits: the one with an id, then the others of the map, then the rest.
 * @param {Readonly<State>} state
 * @param {string} [first]
 */
function nearestKits({ library, document }, first) {
  const used = new Set(document.layout.rooms.map(({ kit }) => kit));
  /** @param {KitView} kit */
  const rank = ({ id }) => (id === first ? 0 : used.has(id) ? 1 : 2);
  return library?.kits.toSorted((a, b) => rank(a) - rank(b)) ?? [];
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
function distinct(items, keyOf) {
  const seen = new Set();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

/**
 * @param {KitView} kit
 * @param {number} index
 * @returns {Option}
 */
export function doorOption({ id, name, doors }, index) {
  const { model, width, height } = doors[index];
  return {
    value: `${index} of ${id}`,
    name: model || `Door ${index}`,
    detail: `${rounded(width)} × ${rounded(height)} m`,
    group: name,
    image: thumbnailOf("door", id, index),
  };
}

/** @param {string} value A door option's. */
export function doorOf(value) {
  const [, index, kit] = value.match(/^(\d+) of (.*)$/s) ?? [];
  return kit === undefined ? undefined : { kit, index: Number(index) };
}

/**
 * A door's model tells it from the others. One whose model is unknown counts as unlike any.
 * @param {KitView[]} kits
 */
export const doorsOf = (kits) =>
  distinct(
    kits.flatMap((kit) => kit.doors.map(({ model }, index) => ({ model, option: doorOption(kit, index) }))),
    ({ model, option }) => model || option.value,
  ).map(({ option }) => option);

/**
 * @param {Readonly<State>} state
 * @param {string} [kit]
 */
export const doorOptions = (state, kit) => doorsOf(nearestKits(state, kit));

/** @param {Binding<string>} binding */
export function skyField(binding) {
  /** @type {(kit: KitView) => Option[]} */
  const skiesOf = ({ id, name, skies }) =>
    skies.map((sky) => ({ value: sky, name: sky, group: name, image: thumbnailOf("sky", id, sky) }));
  /** @param {Readonly<State>} state */
  const options = (state) => [
    { value: "", name: "None" },
    ...distinct(nearestKits(state).flatMap(skiesOf), ({ value }) => value.toLowerCase()),
  ];
  return pickerField("Sky", binding, options, (sky) => sky || "None");
}

/**
 * Returns the textures of all kits by their ResRefs.
 * @param {Readonly<State>} state
 * @param {string} first The id of the kit to begin with.
 * @returns {Promise<(Option & {kit: string})[]>}
 */
export async function textureOptions({ library }, first) {
  const titles = new Map(library?.kits.map(({ id, name }) => [id, name]));
  const textures = await api.call("textures", first);
  return textures.map(({ kit, name }) => ({
    value: name,
    kit,
    name,
    group: titles.get(kit) ?? kit,
    image: thumbnailOf("texture", kit, name),
  }));
}
