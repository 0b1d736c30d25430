// The outlines and images of components, fetched when they are first wanted. A shape's number never
// changes its meaning, so nothing here goes stale.

/** @import {Shape} from "./types.js" */
import { api } from "./api.js";
import { store } from "./store.js";

/** @typedef {{image: ImageBitmap, left: number, bottom: number, right: number, top: number}} RoomImage */

/** A browser has six connections to a server, and a drag must never wait for one. */
const IMAGES_AT_ONCE = 2;

/** @type {Map<number, (Shape & {path: Path2D}) | null>} */
const shapes = new Map();
/** @type {Map<number, RoomImage | null>} */
const images = new Map();
/** @type {number[]} */
let wantedShapes = [];
/** @type {number[]} */
const wantedImages = [];
let fetching = 0;

/** Sends "load", with the shape's number as detail, when an outline or an image has come. */
export const shapeEvents = new EventTarget();

/** @param {number} id */
const announce = (id) => shapeEvents.dispatchEvent(new CustomEvent("load", { detail: id }));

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
  const answers = await api.call("shapes", ids).catch(() => []); // asked for again once the server is back
  answers.forEach((answer, i) => {
    if (!answer) return;
    shapes.set(ids[i], { ...answer, path: pathOf(answer.outline) });
    announce(ids[i]);
  });
}

/** @param {number[][]} loops */
export function pathOf(loops) {
  const path = new Path2D();
  for (const loop of loops) {
    path.moveTo(loop[0], loop[1]);
    for (let i = 2; i < loop.length; i += 2) path.lineTo(loop[i], loop[i + 1]);
    path.closePath();
  }
  return path;
}

/**
 * Returns a shape's textured image from above, or null until it has come. Without one, the outline serves.
 * @param {number} id
 */
export function imageOf(id) {
  if (id && !images.has(id)) {
    images.set(id, null);
    if (wantedImages.push(id) === 1) queueMicrotask(fetchImages);
  }
  return images.get(id) ?? null;
}

function fetchImages() {
  for (const id of wantedImages.splice(0, IMAGES_AT_ONCE - fetching)) {
    fetching++;
    fetchImage(id)
      .catch(() => {}) // a model that cannot be drawn is among the problems
      .finally(() => {
        fetching--;
        fetchImages();
      });
  }
}

/**
 * @param {string} path Under api/thumbnail/.
 * @param {AbortSignal} [signal]
 * @returns {Promise<RoomImage>}
 */
export async function fetchImageFromAbove(path, signal) {
  const response = await api.request(`thumbnail/${path}`, { priority: "low", signal });
  const [left, bottom, right, top] = (response.headers.get("Covers") ?? "").split(" ").map(Number);
  return { image: await createImageBitmap(await response.blob()), left, bottom, right, top };
}

/** @param {number} id */
async function fetchImage(id) {
  images.set(id, await fetchImageFromAbove(`room/${id}`));
  announce(id);
}

store.watch(["connected"], ({ connected }) => {
  if (!connected) return;
  for (const cache of [shapes, images]) {
    for (const [id, value] of cache) if (!value) cache.delete(id);
  }
});

// Kits that are read again get new numbers, and images are large.
store.watch(["library"], ({ library, document }) => {
  if (!library) return;
  const used = new Set([...library.kits.flatMap((kit) => kit.components), ...document.layout.rooms].map(({ shape }) => shape));
  for (const cache of [shapes, images]) {
    for (const id of cache.keys()) if (!used.has(id)) cache.delete(id);
  }
});
