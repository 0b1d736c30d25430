// These define commands, tools and sections of the inspector as they load.
import "./actions/files.js";
import "./actions/editing.js";
import "./actions/selecting.js";
import "./actions/viewing.js";
import "./plan/tools.js";
import "./objects/tools.js";
import "./objects/inspector.js";
import "./inspector/drawing.js";
import "./inspector/light.js";
import "./view3d/commands.js";
import { api } from "./core/api.js";
import { listenForKeys } from "./core/commands.js";
import { connect } from "./core/connection.js";
import { loadPreferences } from "./core/preferences.js";
import { shapeOf } from "./core/shapes.js";
import { store } from "./core/store.js";
import { areaName } from "./core/words.js";
import { showStart } from "./dialogs/start.js";
import { inspector } from "./inspector/inspector.js";
import { palette } from "./palette/palette.js";
import { banners } from "./shell/banners.js";
import { problemsPanel } from "./shell/problems.js";
import { stage } from "./shell/stage.js";
import { statusBar } from "./shell/statusbar.js";
import { topBar } from "./shell/topbar.js";
import { fill, h, refresh } from "./ui/dom.js";
import { showFailures } from "./ui/toast.js";

showFailures();
loadPreferences();
await connect();
// The outlines are on their way while the page is put together.
await Promise.all(store.state.document.layout.rooms.map(({ shape }) => shapeOf(shape)));

fill(document.body, topBar(), banners(), palette(), h("main", {}, stage(), problemsPanel()), inspector(), statusBar());
store.watch(/** @type {(keyof typeof store.state)[]} */ (Object.keys(store.state)), refresh);
store.watch(["document"], ({ document: { dirty, file, settings } }) => {
  document.title = `${dirty ? "• " : ""}${file || areaName(settings)} – kotorkit`;
});
listenForKeys();

// While the person was away, another program may have changed the kits. The answer can be slow, so edits do not wait for it.
addEventListener("focus", () => store.state.connected && api.call("refresh"));

const { path, dirty, redo, layout } = store.state.document;
if (!path && !dirty && !redo && layout.rooms.length === 0) showStart();
