// The browser's half of juliascope.explore(). It sends each gesture to Python as a step, and moves
// the last picture at once while the next is drawn. Only Python holds the coordinates, so their
// digits never pass through a JavaScript number.
//
// A place {x, y} is measured from a picture's centre, in units of its shorter side, with y up.

// Steps wait for the answer to earlier ones, so that a slow connection builds up no queue of
// pictures. After this long they go anyway, so that Python can drop a slow picture.
const PATIENCE_MS = 250;
// A sharp picture that is enlarged by more than this looks worse than a preview.
const MOST_ENLARGEMENT = 3;
const UNMOVED = { scale: 1, x: 0, y: 0 };

const LAYOUT = `
  <div class="juliascope-stage">
    <canvas class="juliascope-picture" role="img"
            aria-label="The fractal. Drag to pan, and scroll to zoom."></canvas>
    <div class="juliascope-map" title="Drag to choose c">
      <canvas></canvas><div class="juliascope-marker"></div>
    </div>
    <div class="juliascope-busy" hidden>Drawing…</div>
  </div>
  <div class="juliascope-controls">
    <label>
      <i></i> <input spellcheck="false" title="Such as -0.8+0.156i. Press Enter to use it.">
    </label>
    <button name="in" aria-label="Zoom in">+</button>
    <button name="out" aria-label="Zoom out">−</button>
    <button name="whole">Whole set</button>
  </div>
  <div class="juliascope-place"></div>
  <div class="juliascope-note"></div>
  <div class="juliascope-error" role="alert"></div>`;

function placeOf(event, element) {
  const box = element.getBoundingClientRect();
  const side = Math.min(box.width, box.height);
  return {
    x: (event.clientX - box.left - box.width / 2) / side,
    y: (box.top + box.height / 2 - event.clientY) / side,
  };
}

// Where an old picture lies on the screen after one more step.
function moved(pose, step) {
  if (step.kind === "pan") return { ...pose, x: pose.x - step.x, y: pose.y - step.y };
  if (step.kind !== "zoom") return pose;
  return {
    scale: pose.scale / step.factor,
    x: step.x + (pose.x - step.x) / step.factor,
    y: step.y + (pose.y - step.y) / step.factor,
  };
}

function decode(png) {
  return createImageBitmap(new Blob([png], { type: "image/png" }));
}

// Calls `onMove(place, previous)` at a press, and at each move until the release.
function onDrag(element, onMove) {
  let previous;
  const follow = (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const place = placeOf(event, element);
    onMove(place, previous ?? place);
    previous = place;
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    element.setPointerCapture(event.pointerId);
    previous = undefined;
    follow(event);
  });
  element.addEventListener("pointermove", follow);
}

// The latest sharp picture and the latest preview, each moved by the steps that it does not show.
class Screen {
  constructor(canvas) {
    this.canvas = canvas;
    this.layers = [];
  }

  show(bitmap, frame, laterSteps) {
    const pose = laterSteps.reduce(moved, UNMOVED);
    const stillOfUse = this.layers.filter(
      (old) =>
        frame.is_preview &&
        !old.isPreview &&
        old.jumps === frame.jumps &&
        old.pose.scale < MOST_ENLARGEMENT * pose.scale,
    );
    const layer = { bitmap, pose, isPreview: frame.is_preview, jumps: frame.jumps };
    this.layers = [layer, ...stillOfUse];
    this.paint();
  }

  move(step) {
    for (const layer of this.layers) layer.pose = moved(layer.pose, step);
    this.paint();
  }

  paint() {
    const { width, height } = this.canvas;
    const side = Math.min(width, height);
    const context = this.canvas.getContext("2d");
    context.clearRect(0, 0, width, height);
    for (const { bitmap, pose } of this.layers) {
      const left = (width * (1 - pose.scale)) / 2 + pose.x * side;
      const top = (height * (1 - pose.scale)) / 2 - pose.y * side;
      context.drawImage(bitmap, left, top, width * pose.scale, height * pose.scale);
    }
  }
}

// Numbers the steps and sends them. Each frame says how many of them it shows.
class Outbox {
  constructor(model) {
    this.model = model;
    this.sender = Math.random().toString(36).slice(2); // One widget may be shown in several places.
    this.unanswered = [];
    this.answeredCount = 0;
    this.sentCount = 0;
    this.timer = undefined;
  }

  add(step) {
    this.unanswered.push(step);
    if (this.sentCount === this.answeredCount) this.send();
    else this.timer ??= setTimeout(() => this.send(), PATIENCE_MS);
  }

  answer(frame) {
    const count = frame.steps_done[this.sender] ?? 0;
    this.unanswered.splice(0, count - this.answeredCount);
    this.answeredCount = count;
    if (this.sentCount === count) this.send();
  }

  send() {
    clearTimeout(this.timer);
    this.timer = undefined;
    const steps = this.unanswered.slice(this.sentCount - this.answeredCount);
    if (steps.length === 0) return;
    this.sentCount += steps.length;
    this.model.send({ sender: this.sender, count: this.sentCount, steps });
  }
}

class View {
  constructor(model, el) {
    const root = document.createElement("div");
    root.className = "juliascope-explorer";
    root.innerHTML = LAYOUT;
    el.append(root);
    this.find = (selector) => root.querySelector(selector);
    this.model = model;
    this.outbox = new Outbox(model);
    this.field = this.find("input");
    this.isTyping = false;

    const picture = this.find(".juliascope-picture");
    [picture.width, picture.height] = model.get("_size");
    root.style.width = `${picture.width}px`;
    this.screen = new Screen(picture);
    this.listenToPicture(picture);
    this.listenToControls();
  }

  step(step) {
    this.screen.move(step);
    this.outbox.add(step);
    this.find(".juliascope-busy").hidden = false;
  }

  listenToPicture(picture) {
    onDrag(picture, (place, previous) => {
      const [x, y] = [previous.x - place.x, previous.y - place.y];
      if (x !== 0 || y !== 0) this.step({ kind: "pan", x, y });
    });
    const zoom = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
      const octaves = Math.max(-2, Math.min(2, pixels / 240));
      if (octaves === 0) return;
      this.step({ kind: "zoom", factor: 2 ** octaves, ...placeOf(event, picture) });
    };
    picture.addEventListener("wheel", zoom, { passive: false });
  }

  listenToControls() {
    const buttons = {
      in: { kind: "zoom", factor: 0.5, x: 0, y: 0 },
      out: { kind: "zoom", factor: 2, x: 0, y: 0 },
      whole: { kind: "whole" },
    };
    for (const [name, step] of Object.entries(buttons))
      this.find(`[name=${name}]`).addEventListener("click", () => this.step(step));

    onDrag(this.find(".juliascope-map"), (place) => {
      this.isTyping = false;
      this.moveMarker(place);
      this.step({ kind: "pick", ...place });
    });
    this.field.addEventListener("input", () => (this.isTyping = true));
    const useTypedText = () => {
      if (this.isTyping) this.step({ kind: "c", text: this.field.value });
      this.isTyping = false;
    };
    // JupyterLab cancels the "change" event that Enter would cause.
    this.field.addEventListener("keydown", (event) => event.key === "Enter" && useTypedText());
    this.field.addEventListener("blur", useTypedText);
  }

  moveMarker({ x, y }) {
    const { style } = this.find(".juliascope-marker");
    style.left = `${50 + 100 * x}%`; // The map is square.
    style.top = `${50 - 100 * y}%`;
  }

  async showMap() {
    const png = this.model.get("_map");
    this.find(".juliascope-map").hidden = this.find("label").hidden = !png;
    if (!png) return;
    const bitmap = await decode(png);
    const canvas = this.find(".juliascope-map canvas");
    [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
  }

  async showFrame(frame) {
    const bitmap = await decode(frame.png);
    this.outbox.answer(frame);
    this.screen.show(bitmap, frame, this.outbox.unanswered);
    const isCurrent = this.outbox.unanswered.length === 0;
    this.find(".juliascope-busy").hidden = isCurrent && !frame.is_preview;
    this.find(".juliascope-place").textContent = frame.place;
    this.find("label i").textContent = frame.letter;
    this.find(".juliascope-note").textContent = frame.note;
    this.find(".juliascope-error").textContent = frame.error;
    if (isCurrent && frame.marker) this.moveMarker(frame.marker);
    // A text that was refused stays in the field, so that it can be mended.
    if (!this.isTyping && !frame.error) this.field.value = frame.c;
  }
}

async function render({ model, el }) {
  const view = new View(model, el);
  // Decoding takes varying times, so each frame waits for the one before it.
  let shown = Promise.resolve();
  const showFrame = () => {
    const frame = model.get("_frame");
    shown = shown.then(() => view.showFrame(frame)).catch(console.error);
  };
  model.on("change:_frame", showFrame);
  showFrame();
  await view.showMap();
  return () => model.off("change:_frame", showFrame);
}

export default { render };
