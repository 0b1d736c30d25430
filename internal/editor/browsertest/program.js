// Builds kotorkit and runs it in a home of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const root = join(dirname(fileURLToPath(import.meta.url)), "..", "..", "..");

/** The unpacked corpus and the folder beside the repository, or undefined where they are absent. */
export const corpus = process.env.KOTORKIT_CORPUS || undefined;
export const shared = [join(root, "..", "shared")].find(existsSync);

let program = process.env.KOTORKIT_PROGRAM;

/** Returns the path of the program, built from this checkout unless KOTORKIT_PROGRAM names one. */
export function binary() {
  if (!program) {
    program = join(root, ".cache", process.platform === "win32" ? "kotorkit.exe" : "kotorkit");
    execFileSync("go", ["build", "-o", program, "./cmd/kotorkit"], { cwd: root, stdio: "inherit" });
  }
  return program;
}

/** A Windows program runs elsewhere under Wine, whose drive Z: is the root folder. */
const underWine = process.platform !== "win32" && program?.endsWith(".exe");
const toProgram = (text) => (underWine && text.startsWith("/") ? `Z:${text.replaceAll("/", "\\")}` : text);
const fromProgram = (_, value) => (underWine && value?.startsWith?.("Z:\\") ? value.slice(2).replaceAll("\\", "/") : value);
const commandLine = (args) => (underWine ? ["wine", [binary(), ...args.map(toProgram)]] : [binary(), args]);

/** A folder with a home in it, and the editors that were started there. */
export class Place {
  dir = realpathSync(mkdtempSync(join(tmpdir(), "kotorkit-")));
  home = join(this.dir, "home");
  // With these, no real game is found and nothing of a real person's is touched.
  env = {
    ...process.env,
    KOTORKIT_HOME: toProgram(this.home),
    KOTORKIT_GAME: "",
    KOTORKIT_SEARCH: toProgram(this.dir),
    HOME: this.dir,
    USERPROFILE: this.dir,
  };
  #running = new Set();

  /** Runs a command to its end, and returns its JSON. */
  run(...args) {
    const options = { cwd: this.dir, env: this.env, encoding: "utf8" };
    return JSON.parse(execFileSync(...commandLine([...args, "--json"]), options), fromProgram);
  }

  /** Writes the demo, and returns the paths of its game, kits and map. */
  demo() {
    return this.run("demo", join(this.dir, "demo"));
  }

  /** Starts the editor, and returns its address, its process and the function that kills it. */
  async edit(...args) {
    const options = { cwd: this.dir, env: this.env, stdio: ["ignore", "pipe", "pipe"] };
    const child = spawn(...commandLine(["edit", "--no-browser", "--port", "0", ...args]), options);
    let complaints = "";
    child.stderr.on("data", (chunk) => {
      complaints += chunk;
    });
    const ended = once(child, "close");
    const kill = () => {
      child.kill("SIGKILL");
      return ended;
    };
    this.#running.add(kill);
    const failed = ended.then(() => Promise.reject(new Error(`the editor ended: ${complaints}`)));
    const [address] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
    return { address, child, kill };
  }

  async remove() {
    await Promise.all([...this.#running].map((kill) => kill()));
    rmSync(this.dir, { recursive: true, force: true });
  }
}
