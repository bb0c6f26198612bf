// Presenting: the player fills the screen, and whatever would not fit is made smaller.

const PANEL_SWITCHES = ["rows", "picture", "scores", "code", "working"];
const SECONDS_TO_REST = 3;

class Projector {
  constructor(player) {
    Object.assign(this, { player, on: false, blank: false, zoom: true, off: new Set(), presenter: new Presenter(player) });
    const { root } = player;
    // Opening the presenter's window ends full screen, but should not end the talk.
    root.onfullscreenchange = () => document.fullscreenElement || this.presenter.isOpen || this.leave();
    root.onpointermove = () => this.wake();
    this.watcher = new ResizeObserver(() => this.fit());
  }

  // A dialog lies above everything, even where JupyterLab confines fixed positions to a panel.
  enter() {
    const { root } = this.player;
    if (!this.on) {
      this.place = element("div", { style: `height:${root.offsetHeight}px` });
      root.replaceWith(this.place);
      this.dialog = element("dialog", { class: "tr-dialog", "aria-label": this.player.words.present }, root);
      this.dialog.onclose = () => this.leave();
      document.body.append(this.dialog);
      this.dialog.showModal();
      this.watcher.observe(root);
      document.fonts.load('1em "Tracer Math"').then(() => this.fit());
      this.turn(true);
    }
    // Where full screen is refused, as in a frame or on an iPhone, the window is still filled.
    root.requestFullscreen?.().catch(() => {});
  }

  leave() {
    if (!this.on) return;
    this.watcher.disconnect();
    this.place.replaceWith(this.player.root); // Moving the element also ends its full screen.
    this.dialog.remove();
    this.presenter.close();
    this.turn(false);
  }

  turn(on) {
    const { root } = this.player;
    this.on = on;
    root.classList.toggle("tr-presenting", on);
    this.cover(false);
    for (const part of this.parts()) part.style.fontSize = "";
    this.wake();
    this.player.painted = {};
    this.player.show();
    root.focus({ preventScroll: true });
  }

  // The controls fade while the mouse rests, so that the room sees only the step.
  wake() {
    const { classList } = this.player.root;
    classList.remove("tr-resting");
    clearTimeout(this.resting);
    if (this.on) this.resting = setTimeout(() => classList.add("tr-resting"), SECONDS_TO_REST * 1000);
  }

  cover(blank = !this.blank) {
    this.blank = blank;
    this.player.root.classList.toggle("tr-blank", blank);
    this.presenter.show();
  }

  switchPanel(name) {
    if (!this.off.delete(name)) this.off.add(name);
    this.player.show();
  }

  switchZoom() {
    this.zoom = !this.zoom;
    this.player.show();
  }

  askTheRoom() {
    const { player } = this;
    if (!player.deck.modes.includes("predict")) return;
    player.seeksQuestion = player.state.mode === "watch";
    player.quiz.attempts.clear();
    player.set({ mode: player.seeksQuestion ? "predict" : "watch" });
  }

  // Clickers send Page Up and Down or the arrows, B or a full stop to blank, and F5 to start.
  keys() {
    const forward = () => this.player.move(1);
    return {
      ...Object.fromEntries(PANEL_SWITCHES.map((name, n) => [n + 1, () => this.switchPanel(name)])),
      ArrowDown: forward,
      ArrowUp: () => this.player.move(-1),
      " ": forward,
      Enter: forward,
      b: () => this.cover(),
      ".": () => this.cover(),
      a: () => this.askTheRoom(),
      z: () => this.switchZoom(),
      n: () => this.presenter.open(),
      F5: () => this.enter(),
      Escape: () => this.leave(),
    };
  }

  parts() {
    const { root, slots } = this.player;
    const [heads, foot, side] = [".tr-heads", ".tr-foot", ".tr-side"].map((name) => root.querySelector(name));
    return [heads, slots.sentence, slots.quiz, foot, slots.rows, side]; // Each leaves the next its room.
  }

  fit() {
    if (!this.on) return;
    const { root, slots } = this.player;
    root.dataset.off = [...this.off].join(" ");
    const shows = (...names) => names.some((name) => !this.off.has(name) && slots[name].firstChild);
    const [picture, side] = [shows("picture"), shows("scores", "code")];
    const foot = !this.off.has("working") && shows("working", "inset", "companion");
    root.classList.toggle("tr-no-foot", !foot);
    const widths = [shows("rows") && 33, (picture || (foot && !side)) && 45, side && 24];
    root.style.setProperty("--columns", widths.map((width) => `minmax(0, ${width || 0}fr)`).join(" "));
    root.classList.toggle("tr-foot-only", !picture && !side);
    this.parts().forEach(shrinkToFit);
    for (const svg of slots.picture.querySelectorAll("svg")) framePicture(svg, this.zoom);
  }
}
