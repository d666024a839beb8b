// <mdmf-weights> re-ranks classifiers as the reader changes the weights of the measure function.
// The boxes hold the weights, so that the ranking is computed from the very digits that show.
// While they differ from the run's, the document's conclusion and command follow them.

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

function verdict(ranked) {
  const [best] = ranked;
  if (!Number.isFinite(best?.score)) return "no MDMF is defined.";
  const top = rounded(best.score);
  if (ranked.length === 1) return `${best.label} has an MDMF of ${top}.`;
  const winners = ranked.filter(({ score }) => Math.abs(score - best.score) <= TIE);
  const names = winners.map(({ label }) => label).join(" and ");
  const next = ranked[winners.length];
  const ahead = next ? `, ahead of ${next.label} with ${rounded(next.score)}` : "";
  return `${names} ${winners.length === 1 ? "has" : "tie for"} the highest MDMF, ${top}${ahead}.`;
}

function paragraph(textContent) {
  return Object.assign(document.createElement("p"), { className: "reweighed", textContent });
}

// The command with these weights, or null if no flags can say them.
function withWeights(command, moved) {
  const takesFlags = /^classeval (mdmf|compare|sweep) /.test(command);
  if (!takesFlags || moved.some(([name]) => name.startsWith("h"))) return null;
  let changed = command;
  for (const [name, weight] of moved) {
    changed = `${changed.replace(new RegExp(` --${name}[ =]\\S+`, "g"), "")} --${name} ${weight}`;
  }
  return changed;
}

// Tests and tables cannot be made again here, so they are marked as those of the run's weights.
function restate(article) {
  for (const earlier of article.querySelectorAll(".reweighed")) earlier.remove();
  const all = [...article.querySelectorAll("mdmf-weights")];
  const changed = all.filter(({ moved }) => moved?.length);
  const command = article.querySelector("[data-command]");
  if (command) command.textContent = command.dataset.command;
  if (!changed.length) return;
  const rest = paragraph("With the run's own weights, which the tables, plots and files keep:");
  const sentences = changed.map((each) => paragraph(each.sentence(all.length > 1)));
  article.querySelector(".conclusion h2")?.after(...sentences, rest);
  const isOneWay = new Set(changed.map(({ moved }) => `${moved}`)).size === 1;
  const repeating = command && isOneWay && withWeights(command.textContent, changed[0].moved);
  if (repeating) command.textContent = repeating;
  const scope = repeating
    ? "The command has your weights. All else here has the run's own."
    : "This repeats the run with its own weights, not with yours.";
  article.querySelector(".repeating h2")?.after(paragraph(scope));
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
    this.moved = [];
    for (const slider of this.form.querySelectorAll("[type=range]")) {
      const weight = this.boxOf(slider).valueAsNumber;
      slider.max = Math.max(slider.max, weight);
      slider.value = weight;
      weights[slider.name] = weight;
      if (weight !== Number(slider.defaultValue)) this.moved.push([slider.name, weight]);
    }
    this.rank(weights);
    restate(this.closest(".document"));
  };

  sentence(isOneOfSeveral) {
    const weights = this.moved.map(([name, weight]) => `${name} = ${weight}`).join(", ");
    const title = this.closest("section").querySelector("h2").textContent;
    const place = isOneOfSeveral ? ` under “${title}”` : "";
    return `With your weights${place} (${weights}), ${verdict(this.ranked)}`;
  }

  rank(weights) {
    const ranked = this.entries
      .map((entry) => ({ ...entry, score: mdmf(entry, weights, this.heuristics) }))
      .sort((a, b) => Number.isNaN(a.score) - Number.isNaN(b.score) || b.score - a.score);
    this.ranked = ranked;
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
