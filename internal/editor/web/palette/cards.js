/** @import {Select} from "../core/queue.js" */
/** @import {State} from "../core/store.js" */
/** @import {ComponentView, DoorwayRef, Fit} from "../core/types.js" */
/** @import {Child} from "../ui/dom.js" */
import { api } from "../core/api.js";
import { define } from "../core/commands.js";
import { edit } from "../core/document.js";
import { around, middle, near, planDistance, unmoved } from "../core/geometry.js";
import { findDoorway, openDoorways } from "../core/layout.js";
import { reveal } from "../core/selection.js";
import { store } from "../core/store.js";
import { plural, sentence } from "../core/words.js";
import { DRAG_THRESHOLD } from "../plan/surface.js";
import { fill, h, live } from "../ui/dom.js";
import { thumbnail } from "./thumbnail.js";

/** Metres around a doorway that are kept in view, for the rooms that will be tried there. */
const DOORWAY_MARGIN = 18;
/** A map of up to so many metres from corner to corner is kept in view as a whole. */
const SMALL_MAP = 130;
/** So many open doorways are tried for one at which something fits. */
const MOST_TRIED = 12;

/** The fitting card that is hovered or has the focus. */
let active = /** @type {{cycle: (step: number) => void} | null} */ (null);

const fitting = { first: true, enabled: () => active && store.state.ghost };
define("A room that fits", [
  { id: "next-way", title: "Its next doorway or mirroring", keys: ["R"], ...fitting, run: () => active?.cycle(1) },
  { id: "previous-way", title: "Its previous one", keys: ["Shift+R"], ...fitting, run: () => active?.cycle(-1) },
]);

/**
 * Goes on to a doorway at which something fits: the new room's, or else the nearest. So the next click places the next room.
 * @param {Select} select
 */
async function moveOn(select) {
  const { layout, revision } = store.state.document;
  const { id, box } = layout.rooms[layout.rooms.length - 1];
  /** @param {DoorwayRef} ref */
  const positionOf = (ref) => findDoorway(layout, ref)?.position ?? middle(box);
  /** @param {DoorwayRef} ref */
  const distance = (ref) => (ref.room === id ? 0 : planDistance(positionOf(ref), middle(box)));
  const nearest = openDoorways(store.state).sort((a, b) => distance(a) - distance(b));
  const next = await api.call("first-fit", { revision, doorways: nearest.slice(0, MOST_TRIED) });
  if (!select(next ? { doorways: [next] } : { rooms: [id] })) return;
  const wanted = next ? around([box, near(positionOf(next), DOORWAY_MARGIN)]) : box;
  const whole = around([wanted, ...layout.rooms.map((room) => room.box)]);
  reveal(planDistance(whole[0], whole[1]) < SMALL_MAP ? whole : wanted, layout.rooms.length === 1);
}

/**
 * Lets a card be dragged into the plan, which takes over once the pointer is there.
 * @param {HTMLElement} card
 * @param {ComponentView} component
 */
function makeDraggable(card, component) {
  card.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || store.state.task) return;
    const over = new AbortController();
    let dragged = false;
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (dragged || planDistance([event.x, event.y], [down.x, down.y]) <= 2 * DRAG_THRESHOLD) return;
      dragged = true;
      store.set({ carrying: component, ghost: null, tool: "select" });
    };
    const end = () => {
      over.abort();
      if (dragged) store.set({ carrying: null });
    };
    addEventListener("pointermove", move, { signal: over.signal, capture: true });
    addEventListener("pointerup", end, { signal: over.signal });
    addEventListener("pointercancel", end, { signal: over.signal });
  });
}

/**
 * @param {ComponentView} component
 * @param {string} kitName
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {...Child} image
 */
function card(component, kitName, onclick, ...image) {
  const { name, size, doorways, fault } = component;
  const [measures, ways] = [`${size.map(Math.round).join(" × ")} m`, plural(doorways, "doorway")];
  const title = fault ? sentence(fault) : `${name}\n${kitName}\n${measures}, ${ways}`;
  const element = h(
    "button",
    { type: "button", class: "card", title, "aria-label": title.replaceAll("\n", ", "), disabled: Boolean(fault), onclick },
    h("span", "card-image", ...image),
    h("span", "card-name", name),
    h("span", "card-facts", h("span", {}, fault ? "Damaged" : measures), !fault && h("span", "card-doorways", String(doorways))),
  );
  if (!fault) makeDraggable(element, component);
  return element;
}

/**
 * Returns the card of a room that may go anywhere.
 * @param {ComponentView} component
 * @param {string} kitName
 */
export function freeCard(component, kitName) {
  const ref = { kit: component.kit, component: component.component };
  /** @param {MouseEvent} event */
  const onclick = async (event) => {
    const { document, carrying, view } = store.state;
    const pointed = event.detail > 0 && view !== "3d";
    if (document.layout.rooms.length > 0 && pointed) {
      store.set({ carrying: carrying === component ? null : component, tool: "select", task: null, proposal: null });
    } else if (event.detail < 2) {
      await edit({ add: { ...ref, placement: unmoved, aside: true } }, moveOn);
    }
  };
  const element = card(component, kitName, onclick, thumbnail(component.shape).canvas);
  return live(element, (_, { carrying }) => element.classList.toggle("carried", carrying === component));
}

/**
 * Returns the card of a room that fits the selected doorway.
 * @param {ComponentView} component
 * @param {string} kitName
 * @param {Fit} fit
 * @param {(state: Readonly<State>) => boolean} isCurrent Reports whether the fit still holds for the map.
 */
export function fitCard(component, kitName, { ways }, isCurrent) {
  let way = 0;
  const [preview, count, loop] = [thumbnail(component.shape, ways[0].placement), h("span", "card-ways"), h("span", "card-loop")];
  const place = () => {
    const add = { kit: component.kit, component: component.component, placement: ways[way].placement };
    return edit((state) => (isCurrent(state) ? { add } : null), moveOn);
  };
  const element = card(component, kitName, place, preview.canvas, count, loop);
  // This list has no headings, and every kit has a "Hall 1".
  if (store.state.library?.kits.length !== 1) element.append(h("span", "card-kit", kitName));
  const label = () => {
    fill(count, ways.length > 1 && `${way + 1}/${ways.length}`, ways.length > 1 && h("kbd", {}, "R"));
    fill(loop, ways[way].closes > 0 ? "Closes a loop" : ways[way].mismatch);
    loop.classList.toggle("good", ways[way].closes > 0);
  };
  const self = {
    /** @param {number} step */
    cycle(step) {
      way = (way + step + ways.length) % ways.length;
      active = self;
      preview.turn(ways[way].placement);
      label();
      if (isCurrent(store.state) && !store.state.carrying)
        store.set({ ghost: { shape: component.shape, placement: ways[way].placement } });
    },
  };
  label();
  for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => self.cycle(0));
  for (const type of ["pointerleave", "blur"])
    element.addEventListener(type, () => active === self && store.set({ ghost: null }));
  return element;
}
