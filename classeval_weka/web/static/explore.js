// <matrix-rows> makes each count of a confusion matrix list its rows. <threshold-view> does the
// same, and moves its counts and its point on the ROC curve with a slider.

import { fetchPage } from "./page.js";

// Shows the rows behind a link in `place`, and stays there for the links that page and sort them.
class RowLister extends HTMLElement {
  listen() {
    this.place.setAttribute("aria-live", "polite");
    this.addEventListener("click", (event) => {
      const link = event.target.closest("a[data-cell], .cell :is(.pager, thead) a");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if ("cell" in link.dataset) this.choose(link);
      this.list(link.href).then(() => this.place.scrollIntoView({ block: "nearest" }));
    });
  }

  choose(link) {
    if (this.chosen) this.chosen.removeAttribute("aria-current");
    this.chosen = link;
    link.setAttribute("aria-current", "true");
  }

  async list(address) {
    this.wanted = address;
    this.place.setAttribute("aria-busy", "true");
    const rows = await fetchPage(address).then(
      (page) => page.getElementById("cell"),
      ({ message }) => message,
    );
    if (address !== this.wanted) return;
    this.place.removeAttribute("aria-busy");
    const [old, fresh] = [this.place, rows].map((part) => part.querySelector?.(".scroll"));
    const [scrolled, focused] = [old?.scrollLeft ?? 0, document.activeElement.id];
    this.place.replaceChildren(rows);
    if (fresh) fresh.scrollLeft = scrolled;
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

class MatrixRows extends RowLister {
  connectedCallback() {
    const matrix = this.querySelector("table.confusion");
    const rows = [...matrix.tBodies[0].rows];
    const labels = rows.map((row) => row.cells[0].textContent);
    rows.forEach((row, actual) => {
      for (const cell of row.querySelectorAll("td:not(.zero)")) {
        const predicted = cell.cellIndex - 1;
        const link = document.createElement("a");
        link.href = `${this.dataset.rows}?${new URLSearchParams({ actual, predicted })}`;
        link.title = `List the rows of ${labels[actual]} that were called ${labels[predicted]}`;
        link.dataset.cell = "";
        link.append(...cell.childNodes);
        cell.append(link);
      }
    });
    const hint = document.createElement("p");
    Object.assign(hint, { className: "caption", textContent: "Click a count to list its rows." });
    this.place = document.createElement("div");
    const section = matrix.closest("section");
    section.append(hint);
    // It comes first here, beside the summary, since it is the way into the rows.
    const summary = this.querySelector("section:has(table)");
    const pair = Object.assign(document.createElement("section"), { className: "pair" });
    summary.before(pair, this.place);
    pair.append(summary, section);
    this.listen();
  }
}

const SETTLED_AFTER = 200;

class ThresholdView extends RowLister {
  connectedCallback() {
    this.figures = JSON.parse(this.dataset.figures);
    this.box = this.querySelector("[type=number]");
    this.slider = this.querySelector("[type=range]");
    this.place = this.querySelector("[data-rows-here]");
    this.slider.addEventListener("input", () => {
      this.box.value = this.slider.value;
      this.update();
    });
    this.box.addEventListener("input", () => this.update());
    this.listen();
    this.update();
  }

  update() {
    const isSound = this.box.checkValidity();
    const complaint = "The threshold is a number from 0 to 1, with at most three decimals.";
    this.querySelector(".problem").textContent = isSound ? "" : complaint;
    if (!isSound) return;
    this.slider.value = this.box.valueAsNumber;
    const step = Math.round(this.box.valueAsNumber * (this.figures.tp.length - 1));
    for (const shown of this.querySelectorAll("[data-figure]")) {
      shown.textContent = this.figures[shown.dataset.figure][step];
    }
    const point = this.querySelector("circle");
    const [across, up] = [1 - this.figures.specificity[step], +this.figures.sensitivity[step]];
    point.setAttribute("visibility", Number.isNaN(across + up) ? "hidden" : "visible");
    point.setAttribute("cx", 100 * across || 0);
    point.setAttribute("cy", 100 - 100 * up || 0);
    for (const link of this.querySelectorAll("[data-cell]")) link.href = this.at(link.href);
    clearTimeout(this.moving);
    this.moving = setTimeout(() => this.settle(), SETTLED_AFTER);
  }

  at(address) {
    const changed = new URL(address);
    changed.searchParams.set("threshold", this.slider.value);
    return changed.href;
  }

  settle() {
    history.replaceState(null, "", this.at(location.href));
    if (this.chosen) this.list(this.chosen.href);
  }
}

customElements.define("matrix-rows", MatrixRows);
customElements.define("threshold-view", ThresholdView);
