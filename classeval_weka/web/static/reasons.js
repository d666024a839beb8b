// <row-reasons> makes a click on a predicted row draw why it got its answer.

import { fetchPage, swap } from "./page.js";

class RowReasons extends HTMLElement {
  connectedCallback() {
    this.table = this.querySelector(".document table");
    for (const { cells } of this.table.tBodies[0].rows) {
      const link = document.createElement("a");
      link.href = `${this.dataset.why}?${new URLSearchParams({ row: cells[0].textContent })}`;
      link.title = "Draw why this row got its answer";
      link.append(...cells[0].childNodes);
      cells[0].append(link);
    }
    this.addEventListener("click", (event) => {
      const link = event.target.closest("a[data-all], .document tbody tr:has(th > a)");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.show(link.href ?? link.querySelector("a").href);
    });
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.show(`${this.dataset.why}?${new URLSearchParams(new FormData(event.target))}`);
    });
    this.addEventListener("change", ({ target }) => {
      if (target.matches("select")) target.form.requestSubmit();
    });
  }

  async show(address) {
    this.wanted = address;
    const problem = this.querySelector(".problem");
    this.setAttribute("aria-busy", "true");
    const page = await fetchPage(address).catch((error) => error);
    if (address !== this.wanted) return;
    this.removeAttribute("aria-busy");
    problem.textContent = page instanceof Error ? page.message : "";
    if (page instanceof Error) return;
    swap(document.getElementById("reasons"), page.getElementById("reasons"));
    const number = new URL(address, location.href).searchParams.get("row");
    for (const row of this.table.tBodies[0].rows) {
      row.setAttribute("aria-current", row.cells[0].textContent === number);
    }
    document.getElementById("reasons").scrollIntoView({ block: "nearest" });
  }
}

customElements.define("row-reasons", RowReasons);
