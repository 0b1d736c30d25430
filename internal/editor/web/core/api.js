// The server's endpoints. Addresses are relative, since the page's own holds the token.

/** @import {Endpoints, Finding, Progress} from "./types.js" */

/**
 * The server takes a missing key for its zero value.
 * @template T
 * @typedef {T extends object ? (T extends unknown[] ? {[K in keyof T]: Sparse<T[K]>} : {[K in keyof T]?: Sparse<T[K]>}) : T} Sparse
 */
/** @typedef {keyof Endpoints} EndpointName */
/**
 * @template {EndpointName} Name
 * @typedef {Sparse<Endpoints[Name]["input"]>} Input
 */
/**
 * @template {EndpointName} Name
 * @typedef {Endpoints[Name]["output"]} Output
 */

/** Why something cannot be done. One that nothing catches is shown to the person. */
export class Refusal extends Error {
  /** @param {Finding} finding */
  constructor(finding) {
    super(finding.message);
    this.finding = finding;
  }
}

/**
 * @param {unknown} error
 * @param {string} id
 */
export const isRefusal = (error, id) => error instanceof Refusal && error.finding.id === id;

/** @param {unknown} error */
export const isCancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * Returns a refusal of the page's own.
 * @param {string} id
 * @param {string} message
 * @param {string} remedy
 */
export const refusal = (id, message, remedy) => new Refusal({ id, severity: "error", subject: "", message, remedy });

const unreachable = () =>
  refusal(
    "unreachable",
    "the editor's program does not answer",
    "Start it again if it was closed, and then repeat what you did.",
  );

/**
 * Fetches an address under api/. Any answer but a good one is thrown.
 * @param {string} path
 * @param {RequestInit} [init]
 */
async function request(path, init) {
  const response = await fetch(`api/${path}`, init).catch((error) => {
    throw isCancelled(error) ? error : unreachable();
  });
  if (response.ok) return response;
  const isJSON = response.headers.get("Content-Type") === "application/json";
  throw isJSON ? new Refusal((await response.json()).error) : unreachable();
}

/**
 * @param {string} name
 * @param {unknown} input
 * @param {AbortSignal} [signal]
 */
const post = (name, input, signal) =>
  request(name, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(input), signal });

/**
 * Yields each line of an answer as it comes.
 * @param {Response} response
 * @returns {AsyncGenerator<any>}
 */
async function* lines(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const parts = chunk.value.split("\n");
    parts[0] = rest + parts[0];
    rest = parts.pop() ?? "";
    for (const line of parts) yield JSON.parse(line);
  }
}

export const api = {
  request,
  post,

  /**
   * Calls an rpc.Call endpoint.
   * @template {EndpointName} Name
   * @param {Name} name
   * @param {Input<Name>} [input]
   * @param {AbortSignal} [signal]
   * @returns {Promise<Output<Name>>}
   */
  async call(name, input, signal) {
    return (await post(name, input ?? {}, signal)).json();
  },

  /**
   * Runs an rpc.Job endpoint. Aborting the signal cancels the job.
   * @template {EndpointName} Name
   * @param {Name} name
   * @param {Input<Name>} input
   * @param {(progress: Progress) => void} onProgress
   * @param {AbortSignal} [signal]
   * @returns {Promise<Output<Name>>}
   */
  async job(name, input, onProgress, signal) {
    for await (const line of lines(await post(name, input, signal))) {
      if (line.error) throw new Refusal(line.error);
      if (!line.progress) return line.result;
      onProgress(line.progress);
    }
    throw unreachable();
  },

  /** Yields what changes on the server, as patches for the store, while it lives. */
  async *news() {
    yield* lines(await request("news"));
  },
};
