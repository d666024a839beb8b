"use strict";

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function sortKey(cell) {
  const text = cell.textContent.trim();
  return cell.classList.contains("number") ? parseFloat(text.replace(/[,<]/g, "")) : text;
}

function sortRows(table, column, direction) {
  const compare = (first, second) => {
    const [a, b] = [first, second].map((row) => sortKey(row.cells[column]));
    if (typeof a === "string") return direction * a.localeCompare(b, "en", { numeric: true });
    // Cells without a number stay last, whichever way the others go.
    return isNaN(a) - isNaN(b) || direction * (a - b) || 0;
  };
  const body = table.tBodies[0];
  body.append(...[...body.rows].sort(compare));
}

function makeSortable(heading) {
  if (!heading.textContent) return;
  const button = element("button", heading.textContent);
  heading.replaceChildren(button);
  button.addEventListener("click", () => {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    sortRows(heading.closest("table"), heading.cellIndex, direction);
  });
}

function mdmf(entry, { a0, a1, a2, k1, k2 }) {
  return a0 * entry.subset_fit + a1 * (k1 * entry.simi1 + k2 * entry.simi2) - a2 * entry.simplicity;
}

function connectSliders(section) {
  const form = section.querySelector("form");
  const figures = [...section.querySelectorAll("figure")];
  const entries = JSON.parse(section.dataset.entries).map((entry, i) => ({ ...entry, figure: figures[i] }));
  const rank = () => {
    const weights = {};
    for (const input of form.querySelectorAll("input")) {
      weights[input.name] = input.valueAsNumber;
      input.parentElement.querySelector("output").value = +input.valueAsNumber.toFixed(3);
    }
    const ranked = [...entries].sort((a, b) => mdmf(b, weights) - mdmf(a, weights));
    const items = ranked.map((entry, place) => {
      const score = mdmf(entry, weights).toFixed(3);
      if (entry.figure) {
        entry.figure.querySelector("figcaption").textContent = `Rank ${place + 1}, MDMF ${score}`;
        entry.figure.parentElement.append(entry.figure);
      }
      const item = document.createElement("li");
      item.append(element("span", score, "score"), element("span", entry.label, "name"));
      return item;
    });
    section.querySelector(".ranking").replaceChildren(...items);
  };
  form.addEventListener("input", rank);
  form.addEventListener("reset", () => setTimeout(rank));
  rank();
}

document.querySelectorAll("thead th").forEach(makeSortable);
document.querySelectorAll(".weighing").forEach(connectSliders);
