// A field whose value is chosen from a searchable list with images.

/** @import {State} from "../core/store.js" */
/** @import {Binding} from "./fields.js" */
import { store } from "../core/store.js";
import { matches } from "../core/words.js";
import { Dialog } from "./dialog.js";
import { fill, h, live, text } from "./dom.js";
import { field } from "./fields.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} Option
 * @property {string} value
 * @property {string} name
 * @property {string} [detail]
 * @property {string} [group] The heading that it stands under.
 * @property {string} [image] An address; see thumbnailOf.
 * @property {import("./icons.js").IconName} [sign] What stands in for an image.
 */

/** More cards than this are found by searching. */
const MOST_SHOWN = 300;

/**
 * @param {"door" | "sky" | "texture"} kind
 * @param {string} kit
 * @param {string | number} name A door's is its index.
 */
export const thumbnailOf = (kind, kit, name) => `api/thumbnail/${[kind, kit, name].map(encodeURIComponent).join("/")}`;

/**
 * @param {Option} option
 * @param {() => void} onclick
 * @param {boolean} [chosen] Left out where no option holds.
 */
export function optionCard({ value, name, detail, image, sign }, onclick, chosen) {
  const frame = h("span", "card-image");
  /** Not everything can be drawn: a door's model may be in a game that is not at hand. */
  const onerror = () => fill(frame, icon(sign ?? "picture"));
  fill(frame, image ? h("img", { src: image, alt: "", loading: "lazy", onerror }) : icon(sign ?? "minus"));
  return h(
    "button",
    { type: "button", class: "card", title: sign ? value : name, "aria-pressed": chosen?.toString(), onclick },
    frame,
    h("span", "card-name", name),
    h("span", "card-kit", detail),
  );
}

/**
 * Lets the person choose, and returns the value, or null.
 * @param {string} title
 * @param {Option[]} options
 * @param {string} [current]
 * @returns {Promise<string | null>}
 */
export async function pickOption(title, options, current) {
  const dialog = new Dialog(title, "picker");
  let chosen = null;
  /** @param {string} value */
  const choose = (value) => {
    chosen = value;
    dialog.close();
  };
  const list = h("div", "cards");
  const show = () => {
    const found = options.filter(({ name, detail, group }) => matches([name, detail, group].join(" "), search.value));
    const cards = found
      .slice(0, MOST_SHOWN)
      .flatMap((option, i) => [
        option.group !== found[i - 1]?.group && h("h3", {}, option.group),
        optionCard(option, () => choose(option.value), option.value === current),
      ]);
    const rest = found.length - MOST_SHOWN;
    fill(
      list,
      ...cards,
      rest > 0 && h("p", "empty", `Search to see the other ${rest}.`),
      found.length === 0 && h("p", "empty", "Nothing found."),
    );
  };
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search", autofocus: true, oninput: show });
  show();
  await dialog.show([h("span", "search", icon("search"), search), list]).closed;
  return chosen;
}

/**
 * @param {string} label
 * @param {Binding<string>} binding
 * @param {(state: Readonly<State>) => Option[] | Promise<Option[]>} options Called when the list is opened.
 * @param {(value: string, state: Readonly<State>) => string} nameOf Names the value that holds.
 */
export function pickerField(label, { get, set }, options, nameOf) {
  const onclick = async () => {
    const current = get(store.state);
    const value = await pickOption(label, await options(store.state), current);
    if (value !== null && value !== current) await set(value);
  };
  /** @param {Readonly<State>} state */
  const name = (state) => nameOf(get(state), state);
  const element = h(
    "button",
    { type: "button", class: "picker-button", "aria-label": label, onclick },
    text(name, "grow"),
    icon("right"),
  );
  return field(
    label,
    live(element, (_, state) => element.setAttribute("title", name(state))),
  );
}
