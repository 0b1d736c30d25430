// The file window. A page cannot learn paths from the browser's own, and picking a folder here is what
// lets the editor read and write in it.

/** @import {Entry, Listing} from "../core/types.js" */
import { api, isRefusal } from "../core/api.js";
import { button, iconButton } from "../ui/buttons.js";
import { ask, askForText, Dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { icon } from "../ui/icons.js";

/** @typedef {{title: string, action: string, folder: string, extensions?: string[], name?: string}} Request */

class FileWindow {
  /** @type {Listing} */
  listing = { path: "", parent: "", entries: [], places: [] };
  /** @type {HTMLInputElement} */
  address = h("input", {
    type: "text",
    "aria-label": "Folder",
    spellcheck: "false",
    onchange: () => this.go(this.address.value),
  });
  up = iconButton("up", "Up one folder", () => this.go(this.listing.parent));
  places = h("nav", { class: "places", "aria-label": "Places" });
  entries = h("div", "entries");
  /** @type {Promise<unknown>} */
  going = Promise.resolve();
  #asked = 0;

  /**
   * @param {string[]} extensions
   * @param {(name: string) => unknown} picked
   */
  constructor(extensions, picked) {
    this.extensions = extensions;
    this.picked = picked;
    const make = button("New folder", () => this.#makeFolder(), { icon: "plus", kind: "quiet" });
    this.element = h("div", "file-window", this.places, h("div", "row", this.up, this.address, make), this.entries);
  }

  async #makeFolder() {
    const name = await askForText("New folder", "Name", "Make it");
    if (name !== null) await this.go(await api.call("make-folder", { folder: this.listing.path, name }));
  }

  /** @param {string} path */
  go(path) {
    const listed = this.#list(path);
    this.going = listed.catch(() => {});
    return listed.then(); // a promise of its own, so that a refusal counts as unhandled
  }

  /** @param {string} path */
  async #list(path) {
    const asked = ++this.#asked;
    const listing = await api.call("browse", { path, extensions: this.extensions });
    if (asked !== this.#asked) return; // another folder was chosen meanwhile
    this.listing = listing;
    const { entries, places, parent } = this.listing;
    const hadFocus = this.element.contains(document.activeElement) && document.activeElement !== this.address;
    this.address.value = this.listing.path;
    this.up.disabled = !parent;
    fill(this.places, ...places.map((place) => this.#row(place)));
    const kinds = this.extensions.length > 0 ? `folders or ${this.extensions.join(", ")} files` : "folders";
    fill(this.entries, ...entries.map((entry) => this.#row(entry)), entries.length === 0 && h("p", "empty", `No ${kinds} here.`));
    if (hadFocus) (this.entries.querySelector("button") ?? this.up).focus();
  }

  /** @param {Entry} entry */
  #row({ name, path, folder }) {
    /** @param {MouseEvent} event */
    const onclick = ({ detail }) => detail < 2 && (folder ? this.go(path) : this.picked(name)); // a double-click is one click
    const here = path === this.listing.path;
    return h(
      "button",
      { type: "button", class: "list-row", "aria-current": String(here), onclick },
      icon(folder ? "folder" : "file"),
      h("span", "grow", name),
    );
  }
}

/**
 * @param {Request} request
 * @param {(files: FileWindow, finish: (name: string) => void) => (HTMLElement | false)[]} footer
 * @param {((name: string) => void) | null} picked What a click on a file does, if it does not finish.
 * @returns {Promise<{folder: string, name: string} | null>}
 */
async function browse({ title, folder, extensions = [] }, footer, picked) {
  const dialog = new Dialog(title, "wide");
  let result = null;
  /** @param {string} name */
  const finish = async (name) => {
    // A path that was typed just now counts, and one that is wrong keeps the window open.
    await (files.address.value === files.listing.path ? files.going : files.go(files.address.value));
    result = { folder: files.listing.path, name };
    dialog.close();
  };
  const files = new FileWindow(extensions, picked ?? finish);
  await files.go(folder).catch(() => files.go(""));
  await dialog.show([files.element], footer(files, finish)).closed;
  return result;
}

/**
 * Returns the path of a folder, or null.
 * @param {Request} request
 */
export async function pickFolder(request) {
  const choice = await browse(request, (_, finish) => [button(request.action, () => finish(""), { kind: "primary" })], null);
  return choice?.folder ?? null;
}

/**
 * Returns the path of a file, or null. With a name in the request, it may be a new file.
 * @param {Request & {extensions: string[]}} request
 * @returns {Promise<string | null>}
 */
export async function pickFile(request) {
  const name = h("input", {
    type: "text",
    value: request.name,
    required: true,
    autofocus: true,
    spellcheck: "false",
    pattern: "\\s*[^\\/\\\\\\s.][^\\/\\\\]*",
    title: "A name, without slashes",
  });
  name.addEventListener("focus", () => name.setSelectionRange(0, name.value.lastIndexOf(".")), { once: true });
  /** @type {Parameters<typeof browse>[1]} */
  const naming = (_, finish) => {
    const [extension] = request.extensions;
    const done = () =>
      name.reportValidity() && finish(name.value.trim() + (name.value.trim().toLowerCase().endsWith(extension) ? "" : extension));
    name.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // or it would press the button that gets the focus back
      done();
    });
    return [field("File name", name), button(request.action, done, { kind: "primary" })];
  };
  const choice = await (request.name === undefined
    ? browse(request, () => [], null)
    : browse(request, naming, (value) => Object.assign(name, { value }).focus()));
  return choice && api.call("choose-folder", choice);
}

/**
 * Writes a file, and asks before that replaces another. Returns null if the person would rather not.
 * @template T
 * @param {(overwrite: boolean) => Promise<T>} write
 */
export async function mayReplace(write) {
  try {
    return await write(false);
  } catch (error) {
    if (!isRefusal(error, "file-exists") && !isRefusal(error, "changed-on-disk")) throw error;
    const question = "There is already another file of this name. Replacing it cannot be undone.";
    return (await ask("Replace the file?", question, { Replace: "danger" })) ? write(true) : null;
  }
}
