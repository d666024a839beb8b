// Parts of pages that act by themselves: <drop-zone>, <live-part> and <scheme-catalogue>.

import { showProblem } from "./forms.js";
import { fetchPage } from "./page.js";

const RETRY_AFTER = 2000;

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

// Fetches the classifiers for the chosen data, and shows those that have every word searched for.
class SchemeCatalogue extends HTMLElement {
  connectedCallback() {
    this.search = this.querySelector("input");
    this.data = this.querySelector("select");
    this.status = this.querySelector("[role=status]");
    this.search.addEventListener("input", () => this.narrow());
    this.data.addEventListener("change", () => this.load());
    this.load();
  }

  async load() {
    const data = this.data.value;
    try {
      const page = await fetchPage(`/learners/catalogue?${new URLSearchParams({ data })}`);
      if (data !== this.data.value) return;
      this.querySelector("[data-list]").replaceChildren(...page.querySelector("main").children);
      this.narrow();
    } catch ({ message }) {
      this.status.textContent = message;
    }
  }

  narrow() {
    const words = this.search.value.toLowerCase().split(/\s+/);
    const entries = [...this.querySelectorAll("[data-words]")];
    for (const entry of entries) {
      entry.hidden = !words.every((word) => entry.dataset.words.toLowerCase().includes(word));
    }
    const found = entries.filter((entry) => !entry.hidden).length;
    if (entries.length) this.status.textContent = `${found} of ${entries.length} classifiers`;
  }
}

customElements.define("drop-zone", DropZone);
customElements.define("live-part", LivePart);
customElements.define("scheme-catalogue", SchemeCatalogue);
