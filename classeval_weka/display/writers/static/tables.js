// <result-table> lets the reader sort the table inside it by any named column.

function sortKey(cell) {
  const text = cell.textContent.trim();
  if (!cell.classList.contains("number")) return text;
  return Number.parseFloat(text.replace(/[,<]/g, "").replace("inf", "Infinity"));
}

function compareKeys(a, b, direction) {
  if (typeof a === "string") return direction * a.localeCompare(b, "en", { numeric: true });
  // Cells without a number stay last, whichever way the others go.
  return Number.isNaN(a) - Number.isNaN(b) || direction * (a - b) || 0;
}

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  // Summary rows have a body of their own, and so stay at the end.
  const body = heading.closest("table").tBodies[0];
  const keyOf = (row) => sortKey(row.cells[heading.cellIndex]);
  body.append(...[...body.rows].sort((a, b) => compareKeys(keyOf(a), keyOf(b), direction)));
}

// The heading's text stays outside the button, which a printed table would not repeat.
function addSortButton(heading) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "sort";
  button.setAttribute("aria-label", `Sort by ${heading.textContent}`);
  heading.append(button);
  heading.addEventListener("click", () => sortBy(heading));
}

class ResultTable extends HTMLElement {
  connectedCallback() {
    const table = this.querySelector("table.plain");
    if (!table || table.tBodies[0].rows.length < 2 || this.querySelector(".sort")) return;
    for (const heading of table.querySelectorAll("thead th")) {
      if (heading.textContent) addSortButton(heading);
    }
  }
}

customElements.define("result-table", ResultTable);
