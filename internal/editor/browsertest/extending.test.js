// Opening a module to extend, copy or repair it.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest } from "./harness.js";

async function openRelay({ place, open }, game, way) {
  const tab = await open((await place.edit("--game", game)).address);
  await tab.page.getByLabel("Search modules").fill("station");
  await tab.button("Open as map").click();
  await tab.page.getByText(way).click();
  await tab.until((s) => s.document.layout.rooms.length === 3);
  return tab;
}

browserTest("a module is repaired in place, and keeps its rooms", async (context) => {
  const { game } = context.place.demo();
  writeFileSync(join(game, "Override", "d02aa.vis"), "d02aa_01a 0\r\n");
  const tab = await openRelay(context, game, "Extend or repair it");
  await tab.until((s) => s.problems.complete && s.problems.list.some((p) => p.fix));

  await tab.press("Control+a", "Delete");
  await tab.page.getByText("which stay where they are").waitFor();
  assert.equal((await tab.rooms()).length, 3);

  await tab.button(/\d warning/).click();
  await tab.button("Repair the vis").first().click();
  await tab.until((s) => s.document.dirty && s.problems.complete && !s.problems.list.some((p) => p.fix));
  await tab.button("Install").click();
  await tab.dialog("relay is installed").waitFor();
  assert.match(readFileSync(join(game, "modules", "relay.mod"), "latin1"), /d02aa\w+ [12]\r\n/);
  assert.ok(!existsSync(join(game, "Override", "d02aa.vis")));
});

browserTest("a module is copied with its content", async (context) => {
  const tab = await openRelay(context, context.place.demo().game, "Copy it with its content");
  const path = await tab.state((s) => s.document.path);
  assert.ok(existsSync(join(path.replace(".indoor", ".files"), "rly_sentry.utc")));
});
