// The 3D view of a tab, driven as a person would.

export class Space {
  constructor(tab) {
    this.tab = tab;
    this.page = tab.page;
    this.pane = tab.page.getByRole("region", { name: "3D view" });
    this.surface = this.pane.getByRole("application");
  }

  /** Presses keys, and waits until the view has drawn all that follows. */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  async settled() {
    const drawn = () => this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await this.tab.idle();
    await drawn();
    await this.page.waitForSelector(".space-surface[aria-busy=false]", { timeout: 90_000 });
    await drawn();
  }

  /** Returns what a function, which runs in the page, makes of the view. */
  async view(pick, argument) {
    const view = await this.page.evaluateHandle(async () => (await import(`${location.pathname}view3d/index.js`)).current.view);
    return view.evaluate(pick, argument);
  }

  /** Returns the page's pixel at which a point of the world shows. */
  async pixelOf(point) {
    const [{ x, y }, pixel] = [await this.surface.boundingBox(), await this.view((view, p) => view.lens().pixel(p), point)];
    return [x + pixel[0], y + pixel[1]];
  }

  /** Holds a key down until the view shows a text or an element. */
  async holdUntil(key, shown) {
    await this.page.keyboard.down(key);
    await (shown.waitFor ? shown : this.pane.getByText(shown)).waitFor({ timeout: 90_000 });
    await this.page.keyboard.up(key);
  }

  /** Returns a screenshot of the view, clear of the controls along its edges. */
  async screenshot() {
    const { x, y, width, height } = await this.surface.boundingBox();
    return this.page.screenshot({ clip: { x: x + 8, y: y + 60, width: width - 16, height: height - 200 } });
  }
}
