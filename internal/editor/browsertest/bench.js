// Times the editor in a browser, as a person meets it: npm run bench [-- MAP KITS]
// Without arguments it takes the 250-room map and all corpus kits.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { binary, corpus, Place, shared } from "./program.js";
import { Space } from "./space.js";
import { launch, middleOf, SOFTWARE_WEBGL, Tab } from "./tab.js";

const [map = shared && join(shared, "maps", "huge.indoor"), kits = corpus && join(corpus, "kits")] = process.argv.slice(2);
if (!map || !kits) throw new Error("set KOTORKIT_CORPUS, or name a map and a folder of kits");

/** From the command to a plan that shows every room, beside a palette. The browser is running already. */
async function start(place, context) {
  const tab = new Tab(await context.newPage());
  const began = Date.now();
  const editor = await place.edit(map, "--kits", kits);
  await tab.page.goto(editor.address, { waitUntil: "commit" });
  const ready = await tab.page.evaluate(async () => {
    const paths = ["core/store.js", "core/shapes.js"].map((path) => location.pathname + path);
    const frame = () => new Promise(requestAnimationFrame);
    while (!document.querySelector(".card")) await frame();
    const [{ store }, { shapeOf }] = await Promise.all(paths.map((path) => import(path)));
    while (!store.state.document.layout.rooms.every(({ shape }) => shapeOf(shape))) await frame();
    await frame();
    return Date.now();
  });
  return { tab, editor, time: ready - began };
}

/** From each move of the pointer, through the server's snapping, to the finished pixels. */
async function dragSteps(tab) {
  const times = await tab.page.evaluateHandle(async () => {
    const { plan } = (await import(`${location.pathname}plan/plan.js`)).current;
    const [times, show] = [[], plan.show.bind(plan)];
    let moved = 0;
    const note = () => {
      moved = performance.now();
    };
    addEventListener("pointermove", note, true);
    plan.show = (patch) => {
      show(patch);
      if (!patch.landing) return;
      plan.draw();
      plan.top.context.getImageData(0, 0, 1, 1); // a canvas draws nothing until its pixels are wanted
      times.push(performance.now() - moved);
    };
    return times;
  });
  await circle(tab, middleOf((await tab.rooms())[100]));
  return times.jsonValue();
}

/** Drags what is at a place round and round, and puts it back. */
async function circle(tab, place) {
  const [x, y] = await tab.pixelOf(place);
  await tab.page.mouse.move(x, y);
  await tab.page.mouse.down();
  for (let step = 0; step < 200; step++) {
    await tab.page.mouse.move(x + (20 + step) * Math.cos(step / 9), y + (20 + step / 2) * Math.sin(step / 9));
    await tab.page.waitForTimeout(20);
  }
  await tab.page.keyboard.press("Escape");
  await tab.page.mouse.up();
}

/** From each move of the pointer to the finished pixels, while one of 2,000 objects is dragged. */
async function objectDragSteps(place, context) {
  const crowded = JSON.parse(readFileSync(map, "utf8"));
  for (let i = 0; i < 2000; i++) {
    const room = crowded.rooms[i % crowded.rooms.length];
    const outline =
      i % 8 === 0
        ? [
            [-1, -1],
            [1, -1],
            [0, 1],
          ]
        : undefined;
    room.kotorkit ??= {};
    room.kotorkit.objects ??= [];
    room.kotorkit.objects.push({
      kind: outline ? "trigger" : "waypoint",
      position: [room.kotorkit.objects.length / 2, 0, 0],
      outline,
    });
  }
  const path = join(place.dir, "crowded.indoor");
  writeFileSync(path, JSON.stringify(crowded));
  const tab = await Tab.open(context, (await place.edit(path, "--kits", kits)).address);
  await tab.findings();
  await tab.quiet();
  const times = await tab.page.evaluateHandle(async () => {
    const [{ plan }, times] = [(await import(`${location.pathname}plan/plan.js`)).current, []];
    addEventListener("pointermove", () => {
      if (!plan.sketch.marker) return;
      plan.draw();
      plan.top.context.getImageData(0, 0, 1, 1);
      times.push(performance.now() - began);
    });
    let began = 0;
    addEventListener(
      "pointermove",
      () => {
        began = performance.now();
      },
      true,
    );
    return times;
  });
  await circle(tab, await tab.state((s) => s.document.layout.markers[1000].position));
  return times.jsonValue();
}

/** From the key that selects a doorway to its cards, or from one that moves a room to its problems. */
async function answers(tab, keys, awaited) {
  const times = [];
  for (let i = 0; i < 30; i++) {
    const timing = await tab.page.evaluateHandle(async (awaited) => {
      const { store } = await import(`${location.pathname}core/store.js`);
      const pressed = new Promise((resolve) =>
        addEventListener("keydown", () => resolve(performance.now()), { once: true, capture: true }),
      );
      const answered = new Promise((resolve) => {
        const { revision } = store.state.problems;
        if (awaited === "problems")
          store.watch(["problems"], ({ problems }) => problems.revision > revision && resolve(performance.now()));
        else
          new MutationObserver(() => resolve(performance.now())).observe(document.querySelector(".cards"), { childList: true });
      });
      return { time: Promise.all([pressed, answered]).then(([from, to]) => to - from) };
    }, awaited);
    await tab.page.keyboard.press(keys[i % keys.length]);
    times.push(await timing.evaluate(({ time }) => time));
    await tab.settled();
  }
  return times;
}

/**
 * From an edit, sent as its control sends it, until the 3D view holds the new scene with all its shapes and
 * textures. No frame is drawn meanwhile, since without a graphics card that takes longer than all the rest.
 */
async function changesIn3D(place, context) {
  const rooms = JSON.parse(readFileSync(map, "utf8"));
  const path = join(place.dir, "hundred.indoor");
  writeFileSync(path, JSON.stringify({ ...rooms, rooms: rooms.rooms.slice(0, 100) }));
  const tab = await Tab.open(context, (await place.edit(path, "--kits", kits)).address);
  const space = new Space(tab);
  await space.press("2");
  await space.view((view) => {
    view.screen.draw = () => {};
  });
  const timed = async (wanted) => {
    await tab.findings();
    await tab.quiet();
    return space.view(async (view, wanted) => {
      const { edit } = await import(`${location.pathname}core/document.js`);
      const began = performance.now();
      await edit(wanted);
      while (view.isLoading) await new Promise((resume) => setTimeout(resume, 2));
      return performance.now() - began;
    }, wanted);
  };
  const times = { "look of a room": [], cut: [], "look of the map": [], "restyled map": [] };
  const kitIDs = await tab.state((s) => s.library.kits.filter(({ components }) => components.length > 0).map(({ id }) => id));
  for (const like of kitIDs) {
    times["restyled map"].push(await timed({ look: { change: { reset: true, like } } }));
  }
  await timed({ look: { change: { reset: true } } });
  for (const { id } of await tab.rooms()) {
    const [wall] = await tab.call("cut-places", { room: id });
    if (!wall) continue;
    const tint = [1, 0.3 + times.cut.length / 20, 0.3];
    times.cut.push(await timed({ cut: { room: id, near: wall[0].map((x, axis) => (x + wall[1][axis]) / 2) } }));
    times["look of a room"].push(await timed({ look: { rooms: [id], change: { tint } } }));
    times["look of the map"].push(await timed({ look: { change: { tint: tint.toReversed() } } }));
    if (times.cut.length === 8) break;
  }
  return Object.entries(times).map(([what, some]) => row(`${what} in 3D`, 200, some));
}

function row(what, budget, times) {
  const at = (share) => Number(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(1));
  return { what, runs: times.length, "median ms": at(0.5), "95th ms": at(0.95), "worst ms": at(1), "budget ms": budget };
}

async function plan(place, context) {
  const starts = [await start(place, context)];
  while (starts.length < 5) {
    await Promise.all([starts.at(-1).tab.page.close(), starts.at(-1).editor.kill()]);
    starts.push(await start(place, context));
  }
  const { tab, editor } = starts.at(-1);
  await tab.settled();
  await tab.quiet();
  const rows = [
    row(
      "start",
      1000,
      starts.map(({ time }) => time),
    ),
    row("drag step", 16, await dragSteps(tab)),
  ];
  rows.push(row("fitting list", 50, await answers(tab, ["n"], "cards")));
  await tab.press("Escape", "Shift+O");
  rows.push(row("problems", 200, await answers(tab, ["ArrowLeft", "ArrowRight"], "problems")));
  await Promise.all([tab.page.close(), editor.kill()]);
  return [...rows, row("object drag step", 16, await objectDragSteps(place, context))];
}

/** Runs some steps in a browser of their own. */
async function inBrowser(flags, steps) {
  const [place, browser] = [new Place(), await launch(flags)];
  try {
    return await steps(place, await browser.newContext({ viewport: { width: 1920, height: 1080 }, reducedMotion: "reduce" }));
  } finally {
    await browser.close();
    await place.remove();
  }
}

binary();
console.table([...(await inBrowser(["--disable-gpu"], plan)), ...(await inBrowser(SOFTWARE_WEBGL, changesIn3D))]);
