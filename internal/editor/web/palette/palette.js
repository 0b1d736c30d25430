/** @import {State} from "../core/store.js" */
/** @import {ComponentView, Fit, KitView, LayoutView} from "../core/types.js" */
import { api, isRefusal } from "../core/api.js";
import { define, run } from "../core/commands.js";
import { select } from "../core/queue.js";
import { selectedOpen } from "../core/selection.js";
import { store } from "../core/store.js";
import { matches, plural } from "../core/words.js";
import { useDemo } from "../dialogs/start.js";
import { button, commandButton, iconButton } from "../ui/buttons.js";
import { fill, h, live, rebuilt, when } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { fitCard, freeCard } from "./cards.js";

/** Cards are made so many at a time, about a screenful, as the list is scrolled. */
const BATCH = 16;

/** @typedef {() => HTMLElement} Item */

/**
 * @param {string} title
 * @param {string} words
 * @param {...HTMLElement} actions
 * @returns {Item[]}
 */
const emptyState = (title, words, ...actions) => [() => h("div", "empty", h("h2", {}, title), h("p", {}, words), ...actions)];

/** @type {WeakMap<LayoutView, string>} */
const arrangements = new WeakMap();

/**
 * Names the doorway that fits are wanted for, and where all rooms stand. An edit that moves none leaves the
 * cards as they are, and with them a click that is under way.
 * @param {Readonly<State>} state
 */
function question(state) {
  const [doorway, { layout }] = [selectedOpen(state, 1)?.[0], state.document];
  if (!doorway || state.task) return "";
  if (!arrangements.has(layout))
    arrangements.set(layout, JSON.stringify(layout.rooms.map(({ id, shape, placement }) => [id, shape, placement])));
  return JSON.stringify(doorway) + arrangements.get(layout);
}

class Palette {
  search = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search rooms",
    oninput: () => this.render(),
  });
  kit = h("select", { "aria-label": "Kit", onchange: () => this.render() });
  heading = h("div", { class: "fitting", role: "status" });
  list = h("div", { class: "cards", role: "group", "aria-label": "Rooms", onkeydown: (event) => this.step(event) });
  more = new IntersectionObserver((entries) => entries.some((e) => e.isIntersecting) && this.extend(), {
    root: this.list,
    rootMargin: "400px",
  });
  /** @type {Item[]} */
  waiting = [];
  /** @type {{question: string, list: Fit[]} | null} */
  fits = null;
  asked = "";

  /** @param {Readonly<State>} state */
  async follow(state) {
    const asked = question(state);
    if (asked === this.asked) return;
    this.asked = asked;
    store.set({ ghost: null });
    this.list.setAttribute("aria-busy", "true");
    /** @type {Fit[] | null} */
    let list = null;
    try {
      list = asked ? await api.call("fits", { revision: state.document.revision, doorway: state.selection.doorways[0] }) : null;
    } catch (error) {
      if (!isRefusal(error, "out-of-date")) throw error;
      // An edit has overtaken the question, which is asked again of the map as that has left it.
      if (asked === this.asked) {
        this.asked = "overtaken";
        if (store.state.document.revision !== state.document.revision) this.follow(store.state);
      }
    } finally {
      if (asked === this.asked) {
        this.fits = list && { question: asked, list };
        this.list.setAttribute("aria-busy", "false");
        this.render();
      }
    }
  }

  /**
   * @param {KitView} kit
   * @param {ComponentView} component
   */
  isWanted(kit, component) {
    const words = `${component.name} ${component.component} ${kit.name} ${kit.id}`;
    return (!this.kit.value || this.kit.value === kit.id) && matches(words, this.search.value);
  }

  /**
   * @param {KitView[]} kits
   * @returns {Item[]}
   */
  allRooms(kits) {
    return kits.flatMap((kit) => {
      const cards = kit.components.filter((c) => this.isWanted(kit, c)).map((c) => () => freeCard(c, kit.name));
      return cards.length > 0 ? [() => h("h3", {}, h("span", {}, kit.name), String(cards.length)), ...cards] : [];
    });
  }

  /**
   * @param {KitView[]} kits
   * @param {{question: string, list: Fit[]}} fits
   * @returns {Item[]}
   */
  fittingRooms(kits, fits) {
    /** @param {Readonly<State>} state */
    const isCurrent = (state) => question(state) === fits.question;
    const cards = fits.list.flatMap((fit) => {
      const kit = kits.find(({ id }) => id === fit.kit);
      const component = kit?.components.find((c) => c.component === fit.component);
      return kit && component && this.isWanted(kit, component) ? [() => fitCard(component, kit.name, fit, isCurrent)] : [];
    });
    const words = h("span", "words", `${plural(cards.length, "room")} ${cards.length === 1 ? "fits" : "fit"} this doorway`);
    const all = iconButton("close", "Show all rooms", () => select({}));
    fill(this.heading, words, all);
    if (fits.list.length > 0) return cards;
    const next = button("Next open doorway", () => run("next-open"));
    return emptyState("No space here", "Every room would run into another. The build seals an unused doorway.", next);
  }

  /** @returns {Item[]} */
  items() {
    const { library } = store.state;
    fill(this.heading);
    if (!library) return [];
    if (!library.kits.some((kit) => kit.components.length > 0)) {
      return emptyState(
        "No rooms yet",
        "Any module of the game can become a kit of rooms.",
        button("Make a kit", () => run("modules"), { icon: "game", kind: "primary" }),
        button("Use the demo kit", useDemo),
      );
    }
    const items = this.fits ? this.fittingRooms(library.kits, this.fits) : this.allRooms(library.kits);
    return items.length > 0 ? items : emptyState("Nothing found", "Try other words, or all kits.");
  }

  render() {
    const focused = this.list.contains(document.activeElement) && document.activeElement?.matches(":focus-visible");
    this.waiting = this.items();
    fill(this.list).scrollTop = 0;
    store.set({ ghost: null });
    this.extend();
    if (focused) this.focusFirst();
  }

  extend() {
    this.more.disconnect();
    this.list.append(...this.waiting.splice(0, BATCH).map((make) => make()));
    if (this.waiting.length > 0 && this.list.lastElementChild) this.more.observe(this.list.lastElementChild);
  }

  focusFirst() {
    /** @type {HTMLElement | null} */ (this.list.querySelector("button:enabled"))?.focus();
  }

  /** @param {KeyboardEvent} event */
  step(event) {
    if (!(event.target instanceof HTMLElement) || !event.target.matches(".card:focus-visible")) return;
    const columns = getComputedStyle(this.list).gridTemplateColumns.split(" ").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    const cards = /** @type {HTMLElement[]} */ ([...this.list.querySelectorAll(".card:enabled")]);
    cards[cards.indexOf(event.target) + step]?.focus();
  }
}

export function palette() {
  const panel = new Palette();
  /** @param {Readonly<State>} state */
  const usable = ({ library }) => library?.kits.filter((kit) => kit.components.length > 0) ?? [];
  rebuilt(
    panel.kit,
    (state) => state.library,
    (state) => [
      h("option", { value: "" }, "All kits"),
      ...usable(state).map(({ id, name }) => h("option", { value: id, selected: id === panel.kit.value }, name)),
    ],
  );
  panel.search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    panel.focusFirst();
  });
  store.watch(["library"], () => panel.render());
  store.watch(["document", "selection", "task"], (state) => panel.follow(state));
  define("Kits", [
    { id: "search", title: "Search rooms; Enter goes to the first", keys: ["/"], run: () => panel.search.select() },
  ]);
  return h(
    "aside",
    { class: "palette", "aria-label": "Palette" },
    h("header", "panel-head", h("h2", {}, "Rooms"), commandButton("modules", { icon: "plus", label: "Add kit" })),
    when(
      (state) => usable(state).length > 0,
      h(
        "div",
        "filters",
        h("span", "search", icon("search"), panel.search),
        live(panel.kit, (kit, state) => kit.toggleAttribute("hidden", usable(state).length < 2)),
      ),
    ),
    panel.heading,
    panel.list,
  );
}
