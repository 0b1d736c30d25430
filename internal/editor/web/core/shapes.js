// The outlines and pictures of components, fetched when they are first wanted. A shape's number never
// changes its meaning, so nothing here goes stale.

/** @import {Box, Doorway} from "./types.js" */
import { api } from "./api.js";
import { store } from "./store.js";

/** @typedef {{outline: number[][], path: Path2D, box: Box, doorways: Doorway[]}} Shape */
/** @typedef {{image: ImageBitmap, left: number, bottom: number, right: number, top: number}} Picture */

/** A browser has six connections to a server, and a drag must never wait for one. */
const PICTURES_AT_ONCE = 2;

/** @type {Map<number, Shape | null>} */
const shapes = new Map();
/** @type {Map<number, Picture | null>} */
const pictures = new Map();
/** @type {number[]} */
let wantedShapes = [];
/** @type {number[]} */
const wantedPictures = [];
let fetching = 0;

/** Sends "load", with the shape's number as detail, when an outline or a picture has come. */
export const arrivals = new EventTarget();

/** @param {number} id */
const announce = (id) => arrivals.dispatchEvent(new CustomEvent("load", { detail: id }));

/**
 * Returns a shape, or null until it has come.
 * @param {number} id
 */
export function shapeOf(id) {
  if (id && !shapes.has(id)) {
    shapes.set(id, null);
    if (wantedShapes.push(id) === 1) queueMicrotask(fetchShapes);
  }
  return shapes.get(id) ?? null;
}

async function fetchShapes() {
  const ids = wantedShapes;
  wantedShapes = [];
  /** @type {(Omit<Shape, "path"> | null)[]} */
  const answers = await api.call("shapes", ids).catch(() => []); // asked for again once the server is back
  answers.forEach((answer, i) => {
    if (!answer) return;
    shapes.set(ids[i], { ...answer, path: pathOf(answer.outline) });
    announce(ids[i]);
  });
}

/** @param {number[][]} loops */
function pathOf(loops) {
  const path = new Path2D();
  for (const loop of loops) {
    path.moveTo(loop[0], loop[1]);
    for (let i = 2; i < loop.length; i += 2) path.lineTo(loop[i], loop[i + 1]);
    path.closePath();
  }
  return path;
}

/**
 * Returns a shape's textured picture, or null until it has come. Without one, the outline serves.
 * @param {number} id
 */
export function pictureOf(id) {
  if (id && !pictures.has(id)) {
    pictures.set(id, null);
    if (wantedPictures.push(id) === 1) queueMicrotask(fetchPictures);
  }
  return pictures.get(id) ?? null;
}

function fetchPictures() {
  for (const id of wantedPictures.splice(0, PICTURES_AT_ONCE - fetching)) {
    fetching++;
    fetchPicture(id)
      .catch(() => {}) // a model that cannot be drawn is among the problems
      .finally(() => {
        fetching--;
        fetchPictures();
      });
  }
}

/** @param {number} id */
async function fetchPicture(id) {
  const response = await api.request(`picture/${id}`, { priority: "low" });
  const [left, bottom, right, top] = (response.headers.get("Covers") ?? "").split(" ").map(Number);
  pictures.set(id, { image: await createImageBitmap(await response.blob()), left, bottom, right, top });
  announce(id);
}

store.watch(["connected"], ({ connected }) => {
  if (!connected) return;
  for (const cache of [shapes, pictures]) {
    for (const [id, value] of cache) if (!value) cache.delete(id);
  }
});

// Kits that are read again get new numbers, and pictures are large.
store.watch(["library"], ({ library, document }) => {
  if (!library) return;
  const used = new Set([...library.kits.flatMap((kit) => kit.components), ...document.layout.rooms].map(({ shape }) => shape));
  for (const cache of [shapes, pictures]) {
    for (const id of cache.keys()) if (!used.has(id)) cache.delete(id);
  }
});
