/** @import {Preferences} from "./store.js" */
import { store } from "./store.js";

const KEY = "kotorkit.preferences";

/** Takes up the preferences of the last visit, where the browser has kept them. */
export function loadPreferences() {
  try {
    store.set({ preferences: { ...store.state.preferences, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") } });
  } catch {
    // Storage is switched off, and the defaults serve.
  }
}

/** @param {Partial<Preferences>} patch */
export function prefer(patch) {
  store.set({ preferences: { ...store.state.preferences, ...patch } });
  try {
    localStorage.setItem(KEY, JSON.stringify(store.state.preferences));
  } catch {
    // They hold for this visit.
  }
}
