// Parts of pages that act by themselves: <drop-zone>, <live-part> and <scheme-catalogue>.

import { showProblem } from "./forms.js";
import { fetchPage } from "./page.js";

const RETRY_AFTER = 2000;
const TYPING_PAUSE = 150;

// Takes files for the input inside it, wherever on the page they are dropped.
class DropZone extends HTMLElement {
  connectedCallback() {
    this.input = this.querySelector("input");
    this.input.addEventListener("change", () => this.take());
    document.addEventListener("dragover", (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      this.classList.add("over");
    });
    document.addEventListener("dragleave", () => this.classList.remove("over"));
    document.addEventListener("drop", (event) => {
      this.classList.remove("over");
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.input.files = event.dataTransfer.files;
      this.take();
    });
  }

  take() {
    const { files, form, dataset } = this.input;
    const bytes = [...files].reduce((sum, file) => sum + file.size, 0);
    const isTooLarge = bytes > dataset.megabytes * 2 ** 20;
    showProblem(form, { problem: isTooLarge ? dataset.tooLarge : "" });
    if (isTooLarge) this.input.value = "";
    this.querySelector("output").value = [...this.input.files].map((file) => file.name).join(", ");
    if (this.input.files.length && "submits" in dataset) form.requestSubmit();
  }
}

// Keeps itself up to date while it has data-every. Once its page no longer has it, shows that page.
class LivePart extends HTMLElement {
  connectedCallback() {
    this.wait(this.dataset.every);
  }

  wait(milliseconds) {
    if (milliseconds) setTimeout(() => this.renew(), milliseconds);
  }

  async renew() {
    const page = await fetchPage(location.href).catch(({ message }) => {
      this.dataset.trouble = message;
    });
    if (!page) return this.wait(RETRY_AFTER);
    delete this.dataset.trouble;
    const fresh = page.getElementById(this.id);
    if (!fresh?.dataset.every) return location.reload();
    if (fresh.innerHTML !== this.innerHTML) this.replaceChildren(...fresh.childNodes);
    this.wait(this.dataset.every);
  }
}

// Lists the classifiers that are searched for, judged against the chosen data.
class SchemeCatalogue extends HTMLElement {
  connectedCallback() {
    this.addEventListener("input", () => {
      clearTimeout(this.pause);
      this.pause = setTimeout(() => this.load(), TYPING_PAUSE);
    });
    this.load();
  }

  get query() {
    const [search, data] = ["input", "select"].map((tag) => this.querySelector(tag).value);
    return `${new URLSearchParams({ search, data })}`;
  }

  async load() {
    const { query } = this;
    const status = this.querySelector("[role=status]");
    try {
      const page = await fetchPage(`/learners/catalogue?${query}`);
      if (query !== this.query) return;
      history.replaceState(null, "", `?${query}${location.hash}`);
      status.textContent = page.getElementById("found").textContent;
      this.querySelector("[data-list]").replaceChildren(...page.querySelector("main").children);
    } catch ({ message }) {
      status.textContent = message;
    }
  }
}

customElements.define("drop-zone", DropZone);
customElements.define("live-part", LivePart);
customElements.define("scheme-catalogue", SchemeCatalogue);
