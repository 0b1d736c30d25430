// No lost work, and nothing that a stranger's kit, map or page can do. The guards' own table is in Go.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { browserTest, openDemo } from "./harness.js";

const rewrite = (path, change) => {
  const content = JSON.parse(readFileSync(path, "utf8"));
  change(content);
  writeFileSync(path, JSON.stringify(content));
};

browserTest("unsaved changes survive a closed tab and a killed program, and the old tab follows", async (world) => {
  const { tab: first, editor, map, game } = await openDemo(world);
  const onDisk = readFileSync(map, "utf8");
  await first.type("Name", "Not saved");
  await first.page.close();
  const tab = await world.open(editor.address);
  assert.equal(await tab.inspector.getByLabel("Name", { exact: true }).inputValue(), "Not saved");

  await editor.kill();
  await tab.page.getByText("The editor's program does not answer").waitFor();
  const again = await world.place.edit("--game", game, "--port", new URL(editor.address).port);
  const fresh = await world.open(again.address);
  await fresh.page.getByText("Your unsaved changes are back").waitFor();
  assert.deepEqual(await fresh.state((s) => [s.document.path, s.document.settings.names[0]]), [map, "Not saved"]);
  assert.equal(readFileSync(map, "utf8"), onDisk);
  await tab.page.waitForURL(again.address);
});

browserTest("a connection that comes back is taken up again", async (world) => {
  const { editor } = await openDemo(world);
  const tab = await world.open(editor.address);
  await tab.page.route("**/api/news", (route) => route.abort());
  await tab.page.evaluate(() => window.stop());
  await tab.page.getByText("does not answer").waitFor();
  await tab.page.unrouteAll();
  await tab.page.getByText("does not answer").waitFor({ state: "hidden" });
  await tab.type("Name", "Back");
  assert.equal(await tab.state((s) => s.document.settings.names[0]), "Back");
});

browserTest("a change on disk is noticed, and overwritten only on request", async (world) => {
  const { tab, map } = await openDemo(world);
  await tab.type("Name", "Mine");
  rewrite(map, (content) => Object.assign(content, { name: { stringref: -1, 0: "Theirs" } }));
  await tab.page.getByText("Another program has changed this map's file").waitFor();
  await tab.press("Control+s");
  await tab.button("Cancel", tab.dialog("The file has changed")).click();
  assert.match(readFileSync(map, "utf8"), /Theirs/);

  await tab.button("Load that version").click();
  await tab.until((s) => s.document.settings.names[0] === "Theirs");
  await tab.press("Control+z", "Alt+n");
  await tab.button("Save", tab.dialog("Save your changes?")).click();
  await tab.until((s) => s.document.layout.rooms.length === 0);
  assert.match(readFileSync(map, "utf8"), /Mine/);
});

browserTest("a second tab and a second program are noticed", async (world) => {
  const { tab, editor, map } = await openDemo(world);
  const second = await world.open(editor.address);
  await tab.page.getByText("open in another tab").waitFor();
  await second.type("Name", "From the second");
  await tab.until((s) => s.document.settings.names[0] === "From the second");
  await world.place.edit(map);
  await tab.page.getByText("Another kotorkit has this map open").waitFor();
});

browserTest("names stay text, and what is unknown or absent survives a save", async ({ place, open }) => {
  const markup = `<img src=x onerror="document.title='owned'"><b>bold</b>`;
  const { map, kit } = place.demo();
  rewrite(kit, (content) => {
    for (const named of [content, ...content.components]) named.name += markup;
  });
  const absent = { position: [90, 0, 0], rotation: 0, flip_x: false, flip_y: false, kit: markup, component: markup, theirs: [1] };
  rewrite(map, (content) =>
    Object.assign(content, { name: { 0: markup }, skybox: markup, theirs: 2, rooms: [...content.rooms, absent] }),
  );
  const tab = await open((await place.edit(map)).address);
  for (const key of ["q", "n", "Shift+O", "o", "F2"]) {
    await tab.press(key);
    assert.equal(await tab.page.locator("b, img[src=x]").count(), 0);
  }
  assert.ok((await tab.page.getByText(markup).count()) > 10);
  await tab.press("Escape", "r", "Control+s");
  const file = JSON.parse(readFileSync(map, "utf8"));
  const { kotorkit, ...kept } = file.rooms.at(-1);
  assert.deepEqual([file.theirs, kept, Object.keys(kotorkit)], [2, absent, ["id"]]);
});

browserTest("the content policy refuses markup and script, and another site gets nothing", async (world) => {
  const { tab, editor } = await openDemo(world);
  await assert.rejects(
    tab.page.evaluate(() => Object.assign(document.body, { innerHTML: "<b>bold</b>" })),
    /TrustedHTML/,
  );
  await assert.rejects(tab.page.addScriptTag({ content: "document.title = 'owned'" }));

  let visits = 0;
  const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(`<p>${++visits}`)).listen(
    0,
    "127.0.0.1",
  );
  await once(site, "listening");
  world.t.after(() => site.close().closeAllConnections());
  const address = `http://127.0.0.1:${site.address().port}/`;
  await assert.rejects(tab.page.evaluate((address) => fetch(address, { mode: "no-cors" }), address));
  assert.equal(visits, 0);
  tab.faults.length = 0; // those refusals were wanted

  await tab.type("Name", "Stays");
  const stranger = await world.context.newPage();
  await stranger.goto(address);
  await stranger.evaluate(
    (api) => fetch(api, { method: "POST", mode: "no-cors", body: "{}" }).catch(() => {}),
    `${editor.address}api/undo`,
  );
  await tab.page.reload();
  await tab.settled();
  assert.equal(await tab.state((s) => s.document.settings.names[0]), "Stays");
});

browserTest("the plan works without WebGL", async (world) => {
  await world.context.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
  const { tab } = await openDemo(world, { empty: true });
  await tab.press("3");
  await tab.place(/Hall 2/);
  await tab.click([0, 0]);
  assert.deepEqual(await tab.state((s) => s.selection.rooms), [0]);
});
