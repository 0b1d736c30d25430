// One tab of the editor, driven as a person would: by the pointer, the keys and the names of controls.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];
export const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-accelerated-2d-canvas"];

export const inFirefox = process.env.KOTORKIT_BROWSER === "firefox";

/** Returns the program that a variable names, or else the first of some on the PATH. */
function findBrowser(variable, names) {
  const found = (process.env.PATH ?? "").split(delimiter).flatMap((dir) => names.map((name) => join(dir, name)));
  const path = process.env[variable] ?? found.find(existsSync);
  if (!path) throw new Error(`there is no ${names[0]} on the PATH; install it, or name one in ${variable}`);
  return path;
}

/** Starts Chromium, or with KOTORKIT_BROWSER=firefox a stock Firefox, which Playwright drives by WebDriver BiDi. */
export function launch(flags = SOFTWARE_WEBGL) {
  if (inFirefox) {
    const executablePath = findBrowser("FIREFOX", ["firefox", "firefox-esr", "firefox.exe"]);
    // Without a display Firefox has no WebGL, so it gets a window: run it under xvfb-run.
    return firefox.launch({
      headless: false,
      channel: "moz-firefox",
      executablePath,
      firefoxUserPrefs: { "webgl.force-enabled": true, "ui.prefersReducedMotion": 1 },
    });
  }
  const executablePath = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome", "chrome.exe"]);
  return chromium.launch({ executablePath, args: [...QUIET, ...flags] });
}

/** Returns a fresh context of a browser, in which the plan's camera does not glide. */
export function newContext(browser, viewport, colorScheme = "dark") {
  // Firefox cannot emulate media features by BiDi, and has its preference instead.
  const unset = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };
  return browser.newContext({ viewport, ...(inFirefox ? unset : { colorScheme, reducedMotion: "reduce" }) });
}

export class Tab {
  /** What the page has thrown, and what its content policy has refused. */
  faults = [];

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => error.finding || /Refusal/.test(error.stack) || this.faults.push(error.stack));
    page.on("console", (message) => /Content Security Policy|Trusted/.test(message.text()) && this.faults.push(message.text()));
  }

  /** Opens an address in a new tab of a browser context. */
  static async open(context, address) {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(address);
    await tab.settled();
    return tab;
  }

  /** Returns what a function, which runs in the page, makes of the store's state. */
  async state(pick, argument) {
    const state = await this.page.evaluateHandle(async () => (await import(`${location.pathname}core/store.js`)).store.state);
    return state.evaluate(pick, argument);
  }

  /** Waits until a condition on the store's state holds. */
  async until(condition, argument) {
    for (const end = Date.now() + 30_000; !(await this.state(condition, argument)); await this.page.waitForTimeout(15)) {
      if (Date.now() > end) throw new Error(`still not true: ${condition}\n${this.faults.join("\n")}`);
    }
  }

  /** Waits for edits to be answered. */
  idle() {
    return this.page.evaluate(async () => (await import(`${location.pathname}core/queue.js`)).idle());
  }

  /** Waits for edits to be answered, problems and the palette to follow, and the plan to come to rest. */
  async settled() {
    await this.page.waitForSelector(".status-bar");
    await this.idle();
    await this.until((s) => s.library && s.problems.revision === s.document.revision);
    await this.page.waitForSelector(".cards:not([aria-busy=true])", { state: "attached" });
    // A pane that has just been shown learns its size in the next frame.
    await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    for (let last = null, now = ""; last !== now; await this.page.waitForTimeout(30)) {
      [last, now] = [now, String(await this.pixelOf([0, 0]))];
    }
  }

  /** Waits until every rule has been run, and returns the problems' findings. */
  async findings() {
    await this.settled();
    await this.until((s) => s.problems.complete && s.problems.revision === s.document.revision);
    return this.state((s) => s.problems.list.map(({ finding }) => finding));
  }

  /**
   * Holds back each request and each answer, by times between two that follow from a seed. The news is not held
   * back, and so overtakes answers.
   */
  delayServer(least, most = least, seed = 1) {
    return this.page.evaluate(
      ([least, most, seed]) => {
        let state = seed;
        const pause = () => {
          state = (state * 48271) % 2147483647; // Park and Miller's generator
          return new Promise((resume) => setTimeout(resume, least + ((most - least) * state) / 2147483647));
        };
        window.promptFetch ??= window.fetch.bind(window);
        window.fetch = async (...request) => {
          await pause();
          const answer = await window.promptFetch(...request);
          await pause();
          return answer;
        };
      },
      [least, most, seed],
    );
  }

  /** The passing notices, or those with a text. */
  toasts(text) {
    return this.page.locator(".toast", { hasText: text });
  }

  /** Waits until the page fetches no more. Pictures of rooms come a few at a time. */
  async quiet() {
    let fetched = true;
    const note = () => {
      fetched = true;
    };
    this.page.on("response", note);
    while (fetched) {
      fetched = false;
      await this.page.waitForTimeout(700);
    }
    this.page.off("response", note);
  }

  rooms() {
    return this.state((s) => s.document.layout.rooms);
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: typeof name === "string" });
  }

  dialog(name) {
    return this.page.getByRole("dialog", { name });
  }

  get inspector() {
    return this.page.getByRole("complementary", { name: "Inspector" });
  }

  /** The palette's cards, or those whose label matches. */
  cards(name) {
    return this.page.getByRole("group", { name: "Rooms", exact: true }).getByRole("button", { name });
  }

  /** Clicks the first card whose label matches. */
  async place(name) {
    await this.cards(name).first().click();
    await this.settled();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  /** Types into a field of the inspector, and commits it. */
  async type(label, value) {
    const field = this.inspector.getByLabel(label, { exact: true });
    await field.fill(String(value));
    await field.blur();
    await this.settled();
  }

  /** Chooses from the list with images that a field opens: the first card whose name matches. */
  async choose(label, name, within = this.inspector) {
    await this.button(label, within).click();
    await this.dialog(label).getByRole("button", { name }).first().click();
    await this.settled();
  }

  /** Clicks a point of the other module's world, in the window that shows its plan. */
  async clickInModule(point) {
    await this.page.getByRole("img", { name: "The other module from above" }).waitFor();
    const pixel = await this.page.evaluate(async (point) => {
      const { camera, pen } = (await import(`${location.pathname}dialogs/exit.js`)).current.view;
      const { left, top } = pen.canvas.getBoundingClientRect();
      return camera.toScreen(point).map((value, axis) => value + [left, top][axis]);
    }, point);
    await this.page.mouse.click(...pixel);
  }

  /** Asks the server as the page does. */
  call(name, input) {
    return this.page.evaluate(
      async (request) => (await import(`${location.pathname}core/api.js`)).api.call(...request),
      [name, input],
    );
  }

  /** Returns the page's pixel at which the plan shows a point of the world, or a doorway's handle. */
  pixelOf(place) {
    return this.page.evaluate(async (place) => {
      const { plan } = (await import(`${location.pathname}plan/plan.js`)).current;
      const [x, y] = Array.isArray(place) ? plan.camera.toScreen(place) : plan.top.handleOf(place);
      const { left, top } = plan.top.canvas.getBoundingClientRect();
      return [x + left, y + top];
    }, place);
  }

  /** Reports, once the server has had its say, whether what is being dragged has snapped to a doorway. */
  async snapped() {
    await this.page.waitForTimeout(50);
    return this.page.evaluate(async () =>
      Boolean((await import(`${location.pathname}plan/plan.js`)).current.plan.sketch.landing?.joint),
    );
  }

  async click(place, modifier) {
    if (modifier) await this.page.keyboard.down(modifier);
    await this.page.mouse.click(...(await this.pixelOf(place)));
    if (modifier) await this.page.keyboard.up(modifier);
    await this.settled();
  }

  /** Drags from a place in the plan, or from an element, to a place in the plan. */
  async drag(from, to, beforeDrop = async () => {}) {
    if (from.hover) await from.hover();
    else await this.page.mouse.move(...(await this.pixelOf(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pixelOf(to)), { steps: 6 });
    await beforeDrop();
    await this.page.mouse.up();
    await this.settled();
  }
}

/** Returns the middle of a room in plan. */
export const middleOf = ({ box: [low, high] }) => [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2];

/** Returns the point so many metres out of a doorway. */
export const beyond = ({ position: [x, y], heading }, metres) => [
  x + metres * Math.cos((heading * Math.PI) / 180),
  y + metres * Math.sin((heading * Math.PI) / 180),
];
