import { api } from "./api.js";
import { showDocument } from "./document.js";
import { store } from "./store.js";

const RETRY_MS = 700;

/** Follows the server's news for as long as the page lives. Resolves once there is a document to show. */
export function connect() {
  followRestarts();
  return new Promise((ready) => {
    const listen = async () => {
      try {
        for await (const news of api.news()) {
          if (news.document) showDocument(news.document);
          else store.set(news);
          store.set({ connected: true });
          if (news.document) ready(undefined);
        }
      } catch {
        // However the stream has ended, the banner says so and we try again.
      }
      store.set({ connected: false });
      setTimeout(listen, RETRY_MS);
    };
    listen();
  });
}

/** A restarted editor has a new token. Its first tab tells the tabs that lost the old one. */
function followRestarts() {
  const channel = new BroadcastChannel("kotorkit");
  channel.onmessage = ({ data }) => {
    if (!store.state.connected && /^\/\w+\/$/.test(data) && data !== location.pathname) location.replace(data);
  };
  channel.postMessage(location.pathname);
}
