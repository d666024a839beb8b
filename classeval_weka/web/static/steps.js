// The pages that prepare data: <step-editor>, <found-list>, and links that renew one part.

import { fetchPage, swap } from "./page.js";

// Shows before beside after, each time that its form has put a new draft into the address.
class StepEditor extends HTMLElement {
  connectedCallback() {
    this.place = this.querySelector(".outcome");
    new MutationObserver(() => this.show()).observe(this, { childList: true, subtree: true });
    this.show();
  }

  async show() {
    const { search } = location;
    if (search === this.shown) return;
    this.shown = search;
    this.place.setAttribute("aria-busy", "true");
    const parts = await fetchPage(this.dataset.outcome + search).then(
      (page) => page.querySelector("main").children,
      ({ message }) => [message],
    );
    if (search !== this.shown) return;
    this.place.removeAttribute("aria-busy");
    this.place.replaceChildren(...parts);
  }
}

// Hides the things that lack a word of its search box. Its buttons tick those that are left.
class FoundList extends HTMLElement {
  connectedCallback() {
    this.querySelector("[type=search]")?.addEventListener("input", (event) => {
      event.stopPropagation();
      this.narrow(event.target.value.toLowerCase().split(" "));
    });
    for (const button of this.querySelectorAll("[data-ticks]")) {
      button.addEventListener("click", () => this.tick(button.dataset.ticks === "all"));
    }
  }

  narrow(words) {
    for (const thing of this.querySelectorAll("[data-words]")) {
      thing.hidden = !words.every((word) => thing.dataset.words.toLowerCase().includes(word));
    }
    for (const group of this.querySelectorAll("[data-group]")) {
      group.hidden = !group.querySelector("[data-words]:not([hidden])");
    }
  }

  tick(isOn) {
    const boxes = [...this.querySelectorAll("[data-words]:not([hidden]) input")];
    for (const box of boxes) box.checked = isOn;
    boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// "All attributes" and the single boxes exclude each other. This runs before the form is read.
function keepPickerSound({ target }) {
  const all = target.closest(".picker")?.querySelector(".all input");
  if (!all || target.type !== "checkbox") return;
  if (target !== all) all.checked = false;
  else
    for (const box of target.closest(".picker").querySelectorAll(".boxes input"))
      box.checked = false;
}

let wanted;

// A link with data-shows renews the page where it stands, and brings the part of that id in sight.
async function showInPlace(event) {
  const link = event.target.closest("a[data-shows], #rows .pager a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  wanted = link.href;
  const page = await fetchPage(link.href).catch(() => location.assign(link.href));
  if (!page || wanted !== link.href) return;
  const across = document.querySelector("#rows .scroll")?.scrollLeft;
  history.replaceState(null, "", link.href);
  swap(document.querySelector(".preparing"), page.querySelector(".preparing"));
  document.querySelector("#rows .scroll")?.scrollTo({ left: across });
  document.getElementById(link.dataset.shows ?? "rows").scrollIntoView({ block: "nearest" });
}

document.addEventListener("input", keepPickerSound, { capture: true });
document.addEventListener("click", showInPlace);
customElements.define("step-editor", StepEditor);
customElements.define("found-list", FoundList);
