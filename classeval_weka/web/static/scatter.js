// <scatter-view>: any two attributes against each other, and a matrix of such plots.

import { UNREACHABLE } from "./page.js";
import { Axis, channelsOf, paint, shuffled } from "./points.js";

const NEAR = 12;
const LEAST_DRAG = 5;
const MOST_IN_MATRIX = 12;
const LONGEST_TICK = 16;
const DARKEST_COLOUR = "#333333";

function made(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const counted = (count) => `${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`;
const cut = (text) => (text.length > LONGEST_TICK ? `${text.slice(0, LONGEST_TICK - 1)}…` : text);

// A canvas's pen, on a blank ground of the canvas's present size. It draws in CSS pixels.
function penOf(canvas, ground) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
  const pen = canvas.getContext("2d", { willReadFrequently: Boolean(ground) });
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.fillStyle = ground ?? "transparent";
  pen.fillRect(0, 0, width, height);
  return pen;
}

function inPixels(box) {
  return Object.fromEntries(Object.entries(box).map(([key, n]) => [key, n * devicePixelRatio]));
}

class ScatterView extends HTMLElement {
  async connectedCallback() {
    this.about = JSON.parse(this.dataset.about);
    this.loaded = new Map();
    this.chosen = [];
    [this.canvas, this.overlay] = this.querySelectorAll(".stage canvas");
    this.choosers = [...this.querySelectorAll("[data-axis]")];
    this.jitter = this.querySelector("#jitter");
    this.fillControls(new URLSearchParams(location.search));
    await this.saying(async () => {
      const wanted = ["class", "number", "wrong"].map((key) => this.column(key));
      const [classes, numbers, wrong] = await Promise.all(wanted);
      const order = shuffled(classes.length);
      this.rows = { classes, numbers, order, wrong: this.about.isJudged ? wrong : null };
      await this.loadAxes();
      this.listen();
    });
  }

  disconnectedCallback() {
    for (const watcher of this.watchers ?? []) watcher.disconnect();
  }

  async saying(work) {
    await work().catch(({ message }) => {
      this.querySelector("[data-status]").textContent = message;
    });
  }

  async fetched(pairs) {
    const query = new URLSearchParams([["version", this.about.version], ...pairs]);
    const asked = fetch(`${this.dataset.points}?${query}`, {
      headers: { Accept: "application/json" },
    });
    const response = await asked.catch(() => Promise.reject(new Error(UNREACHABLE)));
    if (!response.ok) throw new Error((await response.json()).problem);
    return response;
  }

  async column(key) {
    return new Float64Array(await (await this.fetched([["column", key]])).arrayBuffer());
  }

  axis(name) {
    if (!this.loaded.has(name)) {
      const about = this.about.axes.find((each) => each.name === name);
      this.loaded.set(
        name,
        this.column(about.key).then((values) => new Axis(about, values)),
      );
    }
    return this.loaded.get(name);
  }

  fillControls(query) {
    const { axes, pair, matrix } = this.about;
    const names = axes.map(({ name }) => name);
    const usual = [...new Set([...pair, ...names])];
    this.choosers.forEach((chooser, place) => {
      chooser.append(...names.map((name) => new Option(name, name)));
      const asked = query.get(chooser.dataset.axis);
      chooser.value = names.includes(asked) ? asked : usual[place];
    });
    this.jitter.value = query.get("jitter") ?? this.jitter.value;
    const shown = matrix.length > 1 ? matrix : usual.slice(0, MOST_IN_MATRIX / 2);
    const pills = names.map((name) => {
      const box = made("input", { type: "checkbox", value: name, checked: shown.includes(name) });
      return made("label", { className: "pill" }, box, name);
    });
    this.querySelector("[data-matrix]").append(...pills);
  }

  listen() {
    this.addEventListener("input", ({ target }) => {
      if (target.dataset.axis) this.saying(() => this.loadAxes());
      else if (target.closest("[data-matrix]")) this.saying(() => this.drawMatrix());
      else this.drawSoon();
    });
    // The matrix is as much work as many plots, so it waits until the slider is let go.
    this.addEventListener("change", ({ target }) => {
      if (target !== this.jitter && !target.dataset.class) return;
      this.remember();
      this.saying(() => this.drawMatrix());
    });
    this.overlay.addEventListener("pointerdown", (event) => this.drag(event));
    this.querySelector("[data-zoom]").addEventListener("click", () => this.zoom(this.brushed));
    this.querySelector("[data-whole-plot]").addEventListener("click", () => this.zoom(null));
    const drawAll = () => {
      this.draw();
      const look = `${this.clientWidth} ${this.colours.paper}`;
      if (look !== this.matrixLook) this.saying(() => this.drawMatrix());
      this.matrixLook = look;
    };
    this.darkness = matchMedia("(prefers-color-scheme: dark)");
    this.darkness.onchange = () => this.isConnected && drawAll();
    this.watchers = [new ResizeObserver(drawAll), new MutationObserver(drawAll)];
    this.watchers[0].observe(this.canvas);
    this.watchers[1].observe(document.documentElement, { attributeFilter: ["data-theme"] });
  }

  remember() {
    const [x, y] = this.choosers.map(({ value }) => value);
    const address = `${location.pathname}?${new URLSearchParams({ x, y, jitter: this.jitter.value })}`;
    history.replaceState(null, "", address);
    for (const back of document.querySelectorAll("[name=back]")) back.value = address;
  }

  async loadAxes() {
    const axes = await Promise.all(this.choosers.map(({ value }) => this.axis(value)));
    if (axes.some(({ name }, place) => name !== this.choosers[place].value)) return;
    this.axes = axes;
    this.canvas.setAttribute("aria-label", `${axes[1].name} against ${axes[0].name}`);
    this.remember();
    this.zoom(null);
  }

  // `corners` holds, for each axis, two shares of the plot as it stands.
  zoom(corners) {
    this.ranges = this.axes.map((axis, place) => {
      const ends = corners?.[place].map((share) => axis.valueAt(share, this.ranges[place]));
      return ends && ends[0] < ends[1] ? ends : axis.whole;
    });
    this.querySelector("[data-whole-plot]").hidden = !corners;
    this.choose([]);
    this.draw();
  }

  get colours() {
    const style = getComputedStyle(this);
    const names = ["paper", "ink", "soft", "rule", "surface", "focus"];
    return Object.fromEntries(
      names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]),
    );
  }

  // The colour of each class, or nothing for one that is not shown.
  get inks() {
    return [...this.querySelectorAll("[data-class]")].map(({ checked }, place) => {
      const colour = this.about.colours[place];
      return checked && channelsOf(colour === DARKEST_COLOUR ? this.colours.ink : colour);
    });
  }

  drawSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const { colours, canvas } = this;
    const pen = penOf(canvas, colours.paper);
    this.box = this.drawFrame(pen, colours);
    const jitter = this.jitter.valueAsNumber;
    const [xs, ys] = this.axes.map((axis, place) => axis.shares(jitter, this.ranges[place]));
    this.cloud = { ...this.rows, xs, ys, inks: this.inks };
    paint(pen, inPixels(this.box), this.cloud, 3.2 * devicePixelRatio);
    this.drawChosen();
    this.dataset.drawn = canvas.getAttribute("aria-label");
  }

  // Draws the grid, the marks and the names of the axes, and gives the room for the points.
  drawFrame(pen, colours) {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const font = getComputedStyle(this).fontFamily;
    pen.font = `12px ${font}`;
    const [across, up] = this.axes.map((axis, place) => {
      const range = this.ranges[place];
      const ticks = axis.ticks(range).map(([value, text]) => [axis.share(value, range), cut(text)]);
      return axis.hasGaps ? [[axis.start / 2, "?"], ...ticks] : ticks;
    });
    const widest = (ticks) => Math.max(0, ...ticks.map(([, text]) => pen.measureText(text).width));
    const left = 34 + widest(up);
    const isSlanted = across.length * (widest(across) + 6) > width - left;
    const below = isSlanted ? 40 + 0.6 * widest(across) : 44;
    const box = { left, top: 8, width: width - left - 12, height: height - below - 8 };
    const bottom = box.top + box.height;
    const write = (text, x, y, align, angle = 0) => {
      pen.save();
      pen.translate(x, y);
      pen.rotate(angle);
      Object.assign(pen, { textAlign: align, textBaseline: "middle" });
      pen.fillText(text, 0, 0);
      pen.restore();
    };
    pen.fillStyle = colours.surface;
    pen.fillRect(left, box.top, this.axes[0].start * box.width, box.height);
    pen.fillRect(left, bottom, box.width, -this.axes[1].start * box.height);
    pen.fillStyle = colours.rule;
    for (const [share] of across)
      pen.fillRect(Math.round(left + share * box.width), box.top, 1, box.height);
    for (const [share] of up)
      pen.fillRect(left, Math.round(bottom - share * box.height), box.width, 1);
    pen.strokeStyle = colours.rule;
    pen.strokeRect(left, box.top, box.width, box.height);
    pen.fillStyle = colours.soft;
    const [align, angle] = isSlanted ? ["right", -0.6] : ["center", 0];
    for (const [share, text] of across)
      write(text, left + share * box.width, bottom + 13, align, angle);
    for (const [share, text] of up) write(text, left - 6, bottom - share * box.height, "right");
    Object.assign(pen, { fillStyle: colours.ink, font: `600 13px ${font}` });
    write(this.axes[0].name, left + box.width / 2, height - 9, "center");
    write(this.axes[1].name, 9, box.top + box.height / 2, "center", -Math.PI / 2);
    return box;
  }

  placeOf(row) {
    const { box, cloud } = this;
    return [box.left + cloud.xs[row] * box.width, box.top + (1 - cloud.ys[row]) * box.height];
  }

  get visible() {
    const { order, xs, ys, inks, classes } = this.cloud;
    return order.filter((row) => inks[classes[row]] && !Number.isNaN(xs[row] + ys[row]));
  }

  // Rings the chosen row, or frames the chosen ones, and says how many there are.
  drawChosen(corners = this.brushed) {
    const pen = penOf(this.overlay);
    const { box } = this;
    Object.assign(pen, { strokeStyle: this.colours.ink, lineWidth: 1.5 });
    if (corners) {
      const [[x0, x1], [y0, y1]] = corners;
      const [left, top] = [box.left + x0 * box.width, box.top + (1 - y1) * box.height];
      pen.setLineDash([5, 4]);
      pen.strokeRect(left, top, (x1 - x0) * box.width, (y1 - y0) * box.height);
    } else if (this.chosen.length) {
      pen.arc(...this.placeOf(this.chosen[0]), 8, 0, 2 * Math.PI);
      pen.stroke();
    }
  }

  choose(rows, corners = null) {
    Object.assign(this, { chosen: rows, brushed: corners });
    const { numbers, wrong } = this.rows;
    const all = corners ? rows : this.rows.order;
    const errors = wrong && all.reduce((sum, row) => sum + wrong[row], 0).toLocaleString("en");
    const text = `${counted(all.length)}${corners ? " chosen" : ""}${wrong ? `, ${errors} wrong` : ""}.`;
    this.querySelector("[data-status]").textContent = text;
    this.querySelector("[data-chosen]").hidden = !rows.length;
    this.querySelector("[data-zoom]").hidden = !corners;
    const remove = this.querySelector("[data-remove]");
    if (!remove) return;
    remove.textContent =
      rows.length > 1 ? `Remove these ${counted(rows.length)}` : "Remove this row";
    remove.form.elements.rows.value = Array.from(rows, (row) => numbers[row]).join(",");
  }

  drag(start) {
    const { box, overlay } = this;
    const within = (share) => Math.max(0, Math.min(1, share));
    const cornersTo = (event) => [
      [start.offsetX, event.offsetX]
        .map((x) => within((x - box.left) / box.width))
        .sort((a, b) => a - b),
      [start.offsetY, event.offsetY]
        .map((y) => within(1 - (y - box.top) / box.height))
        .sort((a, b) => a - b),
    ];
    overlay.setPointerCapture(start.pointerId);
    overlay.onpointermove = (event) => this.drawChosen(cornersTo(event));
    overlay.onpointerup = overlay.onpointercancel = (event) => {
      overlay.onpointermove = overlay.onpointerup = overlay.onpointercancel = null;
      const moved = Math.hypot(event.offsetX - start.offsetX, event.offsetY - start.offsetY);
      if (event.type === "pointercancel") this.choose([]);
      else if (moved < LEAST_DRAG) this.pick(event.offsetX, event.offsetY);
      else this.brush(cornersTo(event));
      this.drawChosen();
    };
  }

  brush(corners) {
    const [[x0, x1], [y0, y1]] = corners;
    const { xs, ys } = this.cloud;
    const isInside = (row) => xs[row] >= x0 && xs[row] <= x1 && ys[row] >= y0 && ys[row] <= y1;
    this.choose(this.visible.filter(isInside), corners);
    this.querySelector("[data-row]").replaceChildren();
  }

  pick(x, y) {
    let [nearest, least] = [[], NEAR];
    for (const row of this.visible) {
      const [across, down] = this.placeOf(row);
      // A cross is drawn on top, and so is the one that was meant.
      const distance = Math.hypot(across - x, down - y) - (this.rows.wrong?.[row] ? 2 : 0);
      if (distance <= least) [nearest, least] = [[row], distance];
    }
    this.choose(nearest);
    if (nearest.length) this.saying(() => this.showRow(nearest[0]));
  }

  async showRow(row) {
    const names = this.axes.map(({ name }) => name);
    const response = await this.fetched([["row", row], ...names.map((name) => ["axis", name])]);
    const { number, values, verdict } = await response.json();
    if (this.chosen[0] !== row) return;
    const lines = values.map(([name, value]) => {
      const className = names.includes(name) ? "plotted" : "";
      return made("div", { className }, made("dt", {}, name), made("dd", {}, value ?? "?"));
    });
    const parts = [
      made("h3", {}, `Row ${number}`),
      made("p", {}, verdict),
      made("dl", {}, ...lines),
    ];
    this.querySelector("[data-row]").replaceChildren(...parts);
  }

  async drawMatrix() {
    const boxes = [...this.querySelectorAll("[data-matrix] input")];
    const names = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    for (const box of boxes) box.disabled = !box.checked && names.length >= MOST_IN_MATRIX;
    const turn = Symbol();
    this.matrixTurn = turn;
    const axes = await Promise.all(names.map((name) => this.axis(name)));
    if (turn !== this.matrixTurn) return;
    const cells = this.layMatrixOut(names);
    const shares = axes.map((axis) => axis.shares(this.jitter.valueAsNumber));
    const { inks, colours } = this;
    for (const { canvas, across, up } of cells) {
      const pen = penOf(canvas, colours.paper);
      const box = {
        left: 3,
        top: 3,
        width: canvas.clientWidth - 6,
        height: canvas.clientHeight - 6,
      };
      const cloud = { ...this.rows, xs: shares[across], ys: shares[up], inks };
      paint(pen, inPixels(box), cloud, Math.min(2.4, box.width / 90) * devicePixelRatio);
      // One cell at a time, so that the page goes on answering.
      await new Promise((resolve) => setTimeout(resolve));
      if (turn !== this.matrixTurn) return;
    }
    this.querySelector(".matrix").dataset.drawn = cells.length;
  }

  // Each pair once, below a diagonal of names. The name above a plot goes across, the other up.
  layMatrixOut(names) {
    const matrix = this.querySelector(".matrix");
    const cells = [];
    const parts = names.flatMap((name, up) => {
      const plots = names.slice(0, up).map((other, across) => {
        const canvas = made("canvas");
        const button = made(
          "button",
          { type: "button", title: `${name} against ${other}` },
          canvas,
        );
        button.setAttribute("aria-label", button.title);
        button.addEventListener("click", () => this.enlarge(other, name));
        cells.push({ canvas, across, up });
        return button;
      });
      const row = [...plots, made("span", { title: name }, name)];
      row[0].style.gridColumnStart = 1;
      return row;
    });
    matrix.style.setProperty("--count", names.length);
    matrix.replaceChildren(...parts);
    return cells;
  }

  enlarge(...names) {
    for (const [place, name] of names.entries()) this.choosers[place].value = name;
    this.saying(() => this.loadAxes());
    this.scrollIntoView({ block: "start", behavior: "smooth" });
  }
}

customElements.define("scatter-view", ScatterView);
