/** Strokes on a grid of 20 by 20. The plan draws its markers from the same paths. */
export const paths = {
  menu: "M3.5 5.5h13M3.5 10h13M3.5 14.5h13",
  file: "M11.5 2.5h-6a1 1 0 0 0-1 1v13a1 1 0 0 0 1 1h9a1 1 0 0 0 1-1v-10zM11.5 2.5v4h4",
  folder: "M2.5 5.5a1 1 0 0 1 1-1h4l2 2h7a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1h-13a1 1 0 0 1-1-1z",
  save: "M3.5 4.5a1 1 0 0 1 1-1h9l3 3v9a1 1 0 0 1-1 1h-11a1 1 0 0 1-1-1zM6.5 3.5v3.5h6M6.5 16.5v-5.5h7v5.5",
  home: "M3 9.5l7-6 7 6M5 8v8.5h10v-8.5M8.5 16.5v-4.5h3v4.5",
  undo: "M7 4.5l-3.5 3.5 3.5 3.5M3.5 8h8.5a4 4 0 0 1 0 8h-3",
  redo: "M13 4.5l3.5 3.5-3.5 3.5M16.5 8h-8.5a4 4 0 0 0 0 8h3",
  plan: "M3 3.5h14v13h-14zM9 3.5v4M9 10.5v6M9 12h3M14.5 12h2.5",
  cube: "M10 2.5l6.5 3.7v7.6l-6.5 3.7-6.5-3.7v-7.6zM3.5 6.2l6.5 3.8 6.5-3.8M10 10v7.5",
  split: "M3 4h14v12h-14zM10 4v12",
  generate: "M8.5 4l1.5 4.5 4.5 1.5-4.5 1.5-1.5 4.5-1.5-4.5-4.5-1.5 4.5-1.5zM15.5 2.5v4M13.5 4.5h4",
  connect: "M3 12v5M17 3v5M3 14.5h4.5a2.5 2.5 0 0 0 2.5-2.5v-4a2.5 2.5 0 0 1 2.5-2.5h4.5",
  finish: "M2.5 8h6v-3.5h9v11h-9v-3.5h-6",
  export: "M10 12.5v-9.5M6.5 6.5l3.5-3.5 3.5 3.5M3.5 11.5v4a1 1 0 0 0 1 1h11a1 1 0 0 0 1-1v-4",
  build: "M3 6.5l2-3h10l2 3v10h-14zM3 6.5h14M8 10h4",
  play: "M6 3.8l10 6.2-10 6.2z",
  help: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM7.8 8a2.2 2.2 0 1 1 3.2 2c-.7.4-1 .8-1 1.5M10 14v.1",
  error: "M7 2.5h6l4.5 4.5v6l-4.5 4.5h-6l-4.5-4.5v-6zM7.5 7.5l5 5M12.5 7.5l-5 5",
  warning: "M10 3l7.8 13.5h-15.6zM10 8.3v3.7M10 14.2v.1",
  note: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM10 9.5v4M10 6.6v.1",
  done: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM6.7 10.2l2.3 2.3 4.3-4.8",
  close: "M5 5l10 10M15 5l-10 10",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  search: "M9 3.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM13 13l4 4",
  fit: "M3 7v-4h4M13 3h4v4M17 13v4h-4M7 17h-4v-4",
  left: "M12 4.5l-5.5 5.5 5.5 5.5",
  right: "M8 4.5l5.5 5.5-5.5 5.5",
  up: "M10 16v-12M5 9l5-5 5 5",
  select: "M4.5 3l11 6-4.8 1.7-2.2 5.3z",
  entry: "M5.5 17.5v-14M5.5 4h10l-2.5 3.25 2.5 3.25h-10",
  waypoint: "M10 17.5s5.5-5 5.5-9.3a5.5 5.5 0 0 0-11 0c0 4.3 5.5 9.3 5.5 9.3zM10 6.5a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4z",
  placeable: "M4 4h12v12h-12zM4 4l12 12M16 4l-12 12",
  creature: "M10 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM4 17a6 5.5 0 0 1 12 0z",
  lamp: "M7.5 14.5v-1.7a5 5 0 1 1 5 0v1.7zM8 17.5h4",
  sound: "M3 8h3l4-3.5v11l-4-3.5h-3zM13 7.5a3.5 3.5 0 0 1 0 5M15.3 5.2a7 7 0 0 1 0 9.6",
  door: "M5.5 17v-13.5h9v13.5M3 17h14M12 10.5v.1",
  item: "M7 3a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM9.5 9l7.5 7.5M14.5 14l2-2M12 11.5l1.5-1.5",
  store: "M3 8l1.5-4.5h11l1.5 4.5zM4.5 8v8.5h11v-8.5M8.5 16.5v-4.5h3v4.5",
  trigger: "M4 6l8-2.5 5 6-4 7-9.5-2z",
  encounter: "M4 3.5l10 10M16 3.5l-10 10M11.5 16l5-5M8.5 16l-5-5M14 13.5l3 3M6 13.5l-3 3",
  camera: "M2.5 6h10v8.5h-10zM12.5 9l5-2.5v7.5l-5-2.5",
  library: "M3.5 3.5h3v13h-3zM6.5 5.5h3.5v11h-3.5M11.5 6l3-.8 3 10.5-3 .8z",
  draw: "M3.5 3.5h8v5h5v8h-13zM2.5 2.5h2v2h-2zM15.5 15.5h2v2h-2z",
  cut: "M2.5 15.5h4v-11h7v11h4M10 17.5v-8M8 11.5l2-2 2 2",
  magnet: "M4 3.5h4v6.5a2 2 0 0 0 4 0v-6.5h4v6.5a6 6 0 0 1-12 0zM4 7h4M12 7h4",
  grid: "M7 3v14M13 3v14M3 7h14M3 13h14",
  angle: "M17 16h-14l9-12M10.5 16a7.5 7.5 0 0 0-3-6",
  picture: "M3 4h14v12h-14zM3 13.5l4.5-4.5 4 4 2-2 3.5 3.5M13 7.4v.1",
  turnLeft: "M3.5 3.5v4h4M3.9 7.5a6.5 6.5 0 1 1-.2 4.2",
  turnRight: "M16.5 3.5v4h-4M16.1 7.5a6.5 6.5 0 1 0 .2 4.2",
  mirrorX: "M10 2.5v15M7 6l-4.5 8h4.5zM13 6l4.5 8h-4.5z",
  mirrorY: "M2.5 10h15M6 7l8-4.5v4.5zM6 13l8 4.5v-4.5z",
  copy: "M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1",
  trash: "M3.5 5.5h13M8 5.5v-2.5h4v2.5M5 5.5l.8 11.5h8.4l.8-11.5",
  group: "M2.5 3h6v6h-6zM11.5 11h6v6h-6zM8.5 6h6v5",
  mend: "M3.5 16.5l.8-3.8 9.2-9.2 3 3-9.2 9.2zM11.5 5.5l3 3",
  lock: "M5 9h10v7.5h-10zM7 9v-2.5a3 3 0 0 1 6 0v2.5",
  exit: "M8 3.5h-4v13h4M8 10h9M13.5 6.5l3.5 3.5-3.5 3.5",
  layers: "M10 3l7.5 4-7.5 4-7.5-4zM2.5 11.5l7.5 4 7.5-4",
  game: "M6.5 5.5h7a4.5 4.5 0 0 1 4.5 4.5c0 3-1 5-2.5 5s-2-2-3.5-2h-4c-1.5 0-2 2-3.5 2s-2.5-2-2.5-5a4.5 4.5 0 0 1 4.5-4.5zM5 9.3h3M6.5 7.8v3M13.5 9.3v.1",
  walk: "M11 2.3a1.4 1.4 0 1 0 0 2.8 1.4 1.4 0 0 0 0-2.8zM10.2 7.2l-1 4.5 3 2.3.5 3.7M9.2 11.7l-2.7 6M6 10.5l1-2.5 3.2-.8 1.8 2.5 2.5.8",
  cutAway: "M3.5 10v6.5h13v-6.5M3.5 7v-.1M3.5 3.5h.1M7.8 3.5h.1M12.1 3.5h.1M16.5 3.5h-.1M16.5 7v-.1",
  sun: "M10 7a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM10 2.5v1.5M10 16v1.5M2.5 10h1.5M16 10h1.5M4.7 4.7l1 1M14.3 14.3l1 1M4.7 15.3l1-1M14.3 5.7l1-1",
  mesh: "M2.5 15.5l3.5-11h8l3.5 11zM6 4.5l4 11 4-11",
  paths: "M3 14h3v3h-3zM8 4h3v3h-3zM14.5 11h3v3h-3zM5.2 14l3.6-7M11 7l3.5 4",
  eye: "M2 10s3-5.5 8-5.5 8 5.5 8 5.5-3 5.5-8 5.5-8-5.5-8-5.5zM10 7.7a2.3 2.3 0 1 0 0 4.6 2.3 2.3 0 0 0 0-4.6z",
  target: "M3 7v-4h4M13 3h4v4M17 13v4h-4M7 17h-4v-4M8 8h4v4h-4z",
  history: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM10 6v4.3l2.8 1.7",
};

/** @typedef {keyof typeof paths} IconName */

const SVG = "http://www.w3.org/2000/svg";

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", paths[name]);
  return svg;
}
