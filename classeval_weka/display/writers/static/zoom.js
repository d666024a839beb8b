// <zoom-view> pans and zooms a large picture: by its buttons, by dragging, by Ctrl and the wheel,
// or by the arrow keys, + and -.

const STEP = 1.4;
const LARGEST = 4;

class ZoomView extends HTMLElement {
  connectedCallback() {
    if (this.viewport) return;
    this.viewport = this.querySelector(".viewport");
    this.image = this.querySelector("img");
    const tools = Object.assign(document.createElement("div"), { className: "tools" });
    const actions = {
      "Zoom in": () => this.zoom(STEP),
      "Zoom out": () => this.zoom(1 / STEP),
      Fit: () => this.fit(),
    };
    for (const [textContent, action] of Object.entries(actions)) {
      const button = document.createElement("button");
      Object.assign(button, { type: "button", textContent }).addEventListener("click", action);
      tools.append(button);
    }
    this.prepend(tools);
    this.listen();
  }

  listen() {
    const { viewport } = this;
    this.image.draggable = false;
    viewport.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      const factor = { "+": STEP, "=": STEP, "-": 1 / STEP }[key];
      if (factor && !ctrlKey && !metaKey) this.zoom(factor);
    });
    viewport.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(STEP ** (-event.deltaY / 100), event);
    });
    this.image.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "mouse") this.image.setPointerCapture(event.pointerId);
    });
    this.image.addEventListener("pointermove", (event) => {
      if (this.image.hasPointerCapture(event.pointerId) && event.pointerType === "mouse") {
        viewport.scrollBy(-event.movementX, -event.movementY);
      }
    });
  }

  fit() {
    this.classList.remove("zoomed");
    this.image.style.width = "";
  }

  // What lies under the pointer, or else in the middle, stays where it is.
  zoom(factor, pointer) {
    const frame = this.viewport.getBoundingClientRect();
    const x = pointer?.clientX ?? frame.left + frame.width / 2;
    const y = pointer?.clientY ?? frame.top + frame.height / 2;
    const before = this.image.getBoundingClientRect();
    const fullWidth = Number(this.image.getAttribute("width"));
    const smallest = Math.min(fullWidth, frame.width) / LARGEST;
    const width = Math.min(Math.max(before.width * factor, smallest), fullWidth * LARGEST);
    this.classList.add("zoomed");
    this.image.style.width = `${width}px`;
    const after = this.image.getBoundingClientRect();
    const scale = after.width / before.width;
    this.viewport.scrollBy(
      after.left + (x - before.left) * scale - x,
      after.top + (y - before.top) * scale - y,
    );
  }
}

customElements.define("zoom-view", ZoomView);
