import assert from "node:assert/strict";
import { test } from "node:test";
import { megabytes } from "../web/core/words.js";

test("a size reads as it does on the command line", () => {
  assert.equal(megabytes(52_400_000), "52.4 MB");
});
