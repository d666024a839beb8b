// Parts of pages that act by themselves: <drop-zone>, <live-part> and <scheme-catalogue>.

import { showProblem } from "./forms.js";
import { fetchPage } from "./page.js";

const RETRY_AFTER = 2000;
const TYPING_PAUSE = 150;
const MOST_NAMED = 8;

// The files in a dropped file or folder. Each has its folders in its name, to say whose it is.
async function filesIn(entry, foldersLeftOut) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((found, failed) => entry.file(found, failed));
    const names = entry.fullPath.split("/").slice(1 + foldersLeftOut);
    return [new File([file], names.join(" - "), { lastModified: file.lastModified })];
  }
  const reader = entry.createReader();
  const files = [];
  // A folder is read in batches, until one is empty.
  for (;;) {
    const batch = await new Promise((found, failed) => reader.readEntries(found, failed));
    if (!batch.length) return files;
    for (const each of batch) files.push(...(await filesIn(each, foldersLeftOut)));
  }
}

// The name of a lone folder tells no file from another.
async function opened(entries) {
  const found = entries.map((entry) => filesIn(entry, entries.length === 1 ? 1 : 0));
  return (await Promise.all(found)).flat().sort((a, b) => a.name.localeCompare(b.name));
}

// Takes files for the input inside it, wherever on the page they are dropped.
// With data-gathers it adds them to those that it has, and opens folders.
class DropZone extends HTMLElement {
  connectedCallback() {
    this.input = this.querySelector("input");
    this.held = [];
    this.emptier = this.querySelector("button");
    this.input.addEventListener("change", () => this.take([...this.input.files]));
    this.emptier?.addEventListener("click", () => this.hold([]));
    document.addEventListener("dragover", (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      this.classList.add("over");
    });
    document.addEventListener("dragleave", () => this.classList.remove("over"));
    document.addEventListener("drop", async (event) => {
      this.classList.remove("over");
      const files = [...event.dataTransfer.files];
      if (!files.length) return;
      event.preventDefault();
      const entries = [...event.dataTransfer.items].flatMap((x) => x.webkitGetAsEntry() ?? []);
      const opens = "gathers" in this.dataset && entries.some((entry) => entry.isDirectory);
      this.take(opens ? await opened(entries) : files);
    });
  }

  take(fresh) {
    const { form, dataset } = this.input;
    const stamp = ({ name, size, lastModified }) => `${name} ${size} ${lastModified}`;
    const again = new Set(fresh.map(stamp));
    const earlier = "gathers" in this.dataset ? this.held : [];
    const files = [...earlier.filter((file) => !again.has(stamp(file))), ...fresh];
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    const isTooLarge = bytes > dataset.megabytes * 2 ** 20;
    showProblem(form, { problem: isTooLarge ? dataset.tooLarge : "" });
    this.hold(isTooLarge ? earlier : files);
    if (this.held.length && "submits" in dataset) form.requestSubmit();
  }

  hold(files) {
    const transfer = new DataTransfer();
    for (const file of files) transfer.items.add(file);
    this.input.files = transfer.files;
    this.held = files;
    const names = files.slice(0, MOST_NAMED).map((file) => file.name);
    const more = files.length > MOST_NAMED ? ` and ${files.length - MOST_NAMED} more` : "";
    this.querySelector("output").value = names.join(", ") + more;
    if (this.emptier) this.emptier.hidden = !files.length;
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
