// Generate, Connect and Finish. Each shows a proposal in place of the map, which is kept as one step or dropped.

/** @import {State} from "../core/store.js" */
/** @import {DoorwayRef, Finding, Problem, Proposal} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
import { api, isCancelled } from "../core/api.js";
import { define, run } from "../core/commands.js";
import { change } from "../core/document.js";
import { around } from "../core/geometry.js";
import { findRooms } from "../core/layout.js";
import { reveal, selectedOpen } from "../core/selection.js";
import { store } from "../core/store.js";
import { capital } from "../core/words.js";
import { templateList } from "../objects/fields.js";
import { revealProblem } from "../shell/problems.js";
import { commandButton, iconButton } from "../ui/buttons.js";
import { h, rebuilt, refresh, text, when } from "../ui/dom.js";
import { checkField, note, numberField, section, sliderField } from "../ui/fields.js";
import { describe, findingList, findingOf, progressBar } from "../ui/findings.js";

/** They stay from one use to the next. */
const choices = {
  kits: /** @type {string[]} */ ([]),
  rooms: 20,
  loops: 1,
  branching: 0.5,
  size: 0,
  seed: 1,
  replace: false,
  furnish: false,
  enemies: /** @type {string[]} */ ([]),
  loot: /** @type {string[]} */ ([]),
  locks: 0,
};

/** @type {{stop: AbortController, bar?: ReturnType<typeof progressBar>, proposals: Proposal[], failure?: Finding}} */
let search = { stop: new AbortController(), proposals: [] };

store.watch(["task"], () => search.stop.abort());

/** @param {Proposal} proposal */
function show(proposal) {
  store.set({ proposal });
  const boxes = (store.state.task === "connect" ? findRooms(proposal.layout, proposal.added) : proposal.layout.rooms).map(
    ({ box }) => box,
  );
  if (boxes.length > 0) reveal(around(boxes), store.state.task === "generate");
}

async function propose() {
  const { task, document, selection } = store.state;
  if (!task) return;
  search.stop.abort();
  const bar = progressBar("Searching…");
  const mine = /** @type {typeof search} */ ({ stop: new AbortController(), bar, proposals: [] });
  search = mine;
  refresh();
  const input =
    task === "connect" ? { doorways: /** @type {[DoorwayRef, DoorwayRef]} */ (selection.doorways), kits: choices.kits } : choices;
  try {
    mine.proposals = await api.job(task, { revision: document.revision, ...input }, bar.update, mine.stop.signal);
  } catch (error) {
    if (!isCancelled(error)) mine.failure = findingOf(error);
  }
  if (mine.stop.signal.aborted) return;
  mine.bar = undefined;
  if (mine.proposals.length > 0) show(mine.proposals[0]);
  else store.set({ proposal: null });
  refresh();
}

/** @param {Readonly<State>} state */
const usableKits = ({ library }) => library?.kits.filter((kit) => kit.components.some(({ doorways }) => doorways > 1)) ?? [];

/** @param {NonNullable<State["task"]>} task */
function start(task) {
  const usable = usableKits(store.state).map(({ id }) => id);
  const used = usable.filter((id) => store.state.document.layout.rooms.some(({ kit }) => kit === id));
  const kept = choices.kits.filter((id) => usable.includes(id));
  choices.kits = [used, kept, usable.slice(0, 1)].find((kits) => kits.length > 0) ?? [];
  choices.replace = false;
  store.set({ task, proposal: null, carrying: null, tool: "select", heights: null });
  return propose();
}

/** @param {number} step */
function another(step) {
  const { proposals } = search;
  if (store.state.task !== "connect") {
    choices.seed = Math.max(choices.seed + step, 0);
    return propose();
  }
  return show(
    proposals[(proposals.indexOf(/** @type {Proposal} */ (store.state.proposal)) + step + proposals.length) % proposals.length],
  );
}

const stepping = {
  first: true,
  enabled: (/** @type {State} */ s) => s.task && (s.task !== "connect" || search.proposals.length > 1),
};
define("Generate", [
  { id: "generate", title: "Generate a layout", keys: ["G"], enabled: (s) => usableKits(s).length, run: () => start("generate") },
  { id: "connect", title: "Connect two doorways", keys: ["C"], enabled: (s) => selectedOpen(s, 2), run: () => start("connect") },
  {
    id: "finish",
    title: "End every open corridor in a room",
    keys: ["Shift+G"],
    enabled: (s) => s.document.layout.rooms.length,
    run: () => start("finish"),
  },
  { id: "next-proposal", title: "Again, or the next alternative", keys: ["ArrowRight"], ...stepping, run: () => another(1) },
  { id: "previous-proposal", title: "The one before", keys: ["ArrowLeft"], ...stepping, run: () => another(-1) },
  {
    id: "keep-proposal",
    title: "Keep it",
    keys: ["Enter"],
    enabled: (s) => s.proposal?.added.length && !search.bar,
    run: (s) => change("accept", s.proposal?.id),
  },
]);

/**
 * @template {keyof typeof choices} Key
 * @param {Key} key
 * @returns {Binding<(typeof choices)[Key]>}
 */
const choice = (key) => ({
  get: () => choices[key],
  set(value) {
    choices[key] = value;
    propose();
  },
});

function kitChoices() {
  const kits = usableKits(store.state).map(({ id, name }) =>
    checkField(name, {
      get: () => choices.kits.includes(id),
      // With no kit the server would choose, so the last one stays.
      set: (on) =>
        (on || choices.kits.length > 1) &&
        choice("kits").set(on ? [...choices.kits, id] : choices.kits.filter((other) => other !== id)),
    }),
  );
  return section("Kits", h("div", "kit-choices", ...kits));
}

function generateFields() {
  return section(
    "Layout",
    numberField("New rooms", choice("rooms"), { min: 1, max: 5000, step: 1 }),
    numberField("Loops", choice("loops"), { min: 0, max: 1000, step: 1 }),
    sliderField("Branching", choice("branching"), { min: 0, max: 1, step: 0.1 }),
    numberField("Size limit", choice("size"), {
      min: 0,
      unit: "m",
      title: "The most that the plan may measure each way. 0 is no limit.",
    }),
    numberField("Seed", choice("seed"), {
      min: 0,
      max: Number.MAX_SAFE_INTEGER,
      step: 1,
      title: "The same seed gives the same layout",
    }),
    store.state.document.layout.rooms.length > 0 && checkField("Replace the map's rooms", choice("replace")),
  );
}

function dungeonFields() {
  /** @type {(label: string, kind: string, key: "enemies" | "loot") => HTMLElement} */
  const list = (label, kind, key) =>
    templateList(label, kind, choice(key).get, (change) => choice(key).set(change(choices[key])));
  return section(
    "Dungeon",
    checkField("Furnish the rooms", choice("furnish")),
    list("Enemies", "creature", "enemies"),
    list("Loot", "item", "loot"),
    numberField("Locks", choice("locks"), { min: 0, max: 99, step: 1, title: "Each has its key on the near side" }),
  );
}

/** @param {Problem} problem */
const problemRow = (problem) =>
  h("button", { type: "button", class: "finding", onclick: () => revealProblem(problem) }, ...describe(problem.finding));

/** @param {Readonly<State>} state */
function outcome({ proposal, task }) {
  if (search.bar) return [search.bar.element];
  if (search.failure) return [findingList([search.failure])];
  if (!proposal) return [];
  const problems = proposal.problems.filter(({ finding }) => finding.severity !== "note");
  const nothingToDo = task === "finish" && proposal.added.length === 0 && problems.length === 0;
  return [h("span", "lead", nothingToDo ? "No corridor is left open." : proposal.summary), ...problems.map(problemRow)];
}

/** @param {NonNullable<State["task"]>} task */
export function taskPanel(task) {
  const position = text(
    ({ proposal }) => `${search.proposals.indexOf(/** @type {Proposal} */ (proposal)) + 1} of ${search.proposals.length}`,
  );
  const stepper =
    task === "connect"
      ? when(
          (state) => state.proposal,
          h(
            "div",
            "row stepper",
            commandButton("previous-proposal", { icon: "left" }),
            position,
            commandButton("next-proposal", { icon: "right" }),
          ),
        )
      : commandButton("next-proposal", { icon: "turnRight", label: "Again", kind: "grow" });
  return [
    h(
      "header",
      "panel-head",
      h("h2", {}, capital(task)),
      iconButton("close", "Cancel", () => run("back-out")),
    ),
    h(
      "div",
      "section",
      task === "finish" && note("Puts a room at the end of every open corridor."),
      rebuilt(h("div", { class: "outcome", role: "status" }), (state) => search.bar ?? search.failure ?? state.proposal, outcome),
      h("div", "row", stepper, commandButton("keep-proposal", { label: "Keep it", kind: "primary grow" })),
    ),
    task === "generate" && generateFields(),
    task === "generate" && dungeonFields(),
    task !== "finish" && kitChoices(),
  ];
}
