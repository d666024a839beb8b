// <mdmf-weights> re-ranks classifiers as the reader changes the weights of the measure function.
// The boxes hold the weights, so that the ranking is computed from the very digits that show.

const PARTS = { subset_fit: "fit", simi1: "Simi1", simi2: "Simi2", simplicity: "simplicity" };
const TIE = 1e-12;

// Each component's name and value. The user's own heuristics follow the thesis's.
function components(entry, heuristics) {
  return [
    ...Object.entries(PARTS).map(([key, name]) => [name, entry[key]]),
    ...heuristics.map(({ name }, place) => [name, entry.heuristics[place]]),
  ];
}

function mdmf(entry, weights, heuristics) {
  if (components(entry, heuristics).some(([, value]) => value === null)) return Number.NaN;
  const { a0, a1, a2, k1, k2 } = weights;
  const similarity = k1 * entry.simi1 + k2 * entry.simi2;
  let total = a0 * entry.subset_fit + a1 * similarity - a2 * entry.simplicity;
  for (const [place, heuristic] of heuristics.entries()) {
    const sign = heuristic.higher_is_better ? 1 : -1;
    total += sign * weights[`h${place + 1}`] * entry.heuristics[place];
  }
  return total;
}

function rounded(value) {
  return Number.isFinite(value) ? value.toFixed(3).replace(/^-(0\.000)$/, "$1") : "?";
}

function span(className, textContent) {
  return Object.assign(document.createElement("span"), { className, textContent });
}

function rankingItem(entry, rank, heuristics) {
  const shown = ([name, value]) => `${name}\u00a0${rounded(value)}`;
  const parts = components(entry, heuristics).map(shown);
  const item = document.createElement("li");
  item.value = rank;
  item.append(
    span("score", rounded(entry.score)),
    span("name", entry.label),
    span("parts", parts.join(", ")),
  );
  return item;
}

class MdmfWeights extends HTMLElement {
  connectedCallback() {
    // After Back, the browser restores the boxes once the scripts have run.
    window.addEventListener("pageshow", this.update);
    if (this.entries) return;
    const figures = this.querySelectorAll("figure");
    this.entries = JSON.parse(this.dataset.entries).map((entry, place) => ({
      ...entry,
      figure: figures[place],
    }));
    this.heuristics = JSON.parse(this.dataset.heuristics);
    this.form = this.querySelector("form");
    this.form.addEventListener("input", ({ target }) => {
      if (target.type === "range") this.boxOf(target).value = target.value;
      this.update();
    });
    this.form.addEventListener("reset", () => setTimeout(this.update));
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.update();
  }

  disconnectedCallback() {
    window.removeEventListener("pageshow", this.update);
  }

  boxOf(slider) {
    return this.form.elements[`${slider.name}-typed`];
  }

  update = () => {
    const isSound = this.form.checkValidity();
    this.querySelector(".complaint").textContent = isSound
      ? ""
      : "Each weight must be a number, 0 or more.";
    this.classList.toggle("stale", !isSound);
    if (!isSound) return;
    const weights = {};
    for (const slider of this.form.querySelectorAll("[type=range]")) {
      const weight = this.boxOf(slider).valueAsNumber;
      slider.max = Math.max(slider.max, weight);
      slider.value = weight;
      weights[slider.name] = weight;
    }
    this.rank(weights);
  };

  rank(weights) {
    const ranked = this.entries
      .map((entry) => ({ ...entry, score: mdmf(entry, weights, this.heuristics) }))
      .sort((a, b) => Number.isNaN(a.score) - Number.isNaN(b.score) || b.score - a.score);
    const items = ranked.map((entry, place) => {
      const firstEqual = ranked.findIndex((other) => Math.abs(other.score - entry.score) <= TIE);
      const rank = 1 + (firstEqual < 0 ? place : firstEqual);
      if (entry.figure) {
        const caption = entry.figure.querySelector("figcaption");
        caption.textContent = `Rank ${rank}, MDMF ${rounded(entry.score)}`;
        entry.figure.parentElement.append(entry.figure);
      }
      return rankingItem(entry, rank, this.heuristics);
    });
    this.querySelector(".ranking").replaceChildren(...items);
  }
}

customElements.define("mdmf-weights", MdmfWeights);
