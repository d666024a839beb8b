// Sends forms without leaving them, so that a problem shows beside its control and nothing typed
// is lost. The server answers with JSON: an `address` to go to, or a `problem` and its `control`.
//
// A form with data-preview also sends each change there, and gets the address that holds its state.
// After a control with data-refreshes changes, the form is fetched anew from that address.

import { fetchPage, reveal, swap, UNREACHABLE } from "./page.js";

const TYPING_PAUSE = 250;
let newestPreview = 0;
let pause;

async function send(form, address, button) {
  const fields = new FormData(form);
  if (button?.name) fields.set(button.name, button.value);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  try {
    const headers = { Accept: "application/json" };
    const response = await fetch(address, { method: "POST", headers, body });
    const isJson = response.headers.get("Content-Type") === "application/json";
    return isJson ? await response.json() : { problem: await response.text() };
  } catch {
    return { problem: UNREACHABLE };
  }
}

// Returns the control at fault, if the form has it.
export function showProblem(form, { problem = "", control = "" }) {
  form.querySelector(".problem").textContent = problem;
  for (const marked of form.querySelectorAll("[aria-invalid]")) {
    marked.removeAttribute("aria-invalid");
  }
  const culprit = [...form.elements].find(({ name, type }) => {
    return name && name === control && type !== "hidden";
  });
  if (culprit) culprit.setAttribute("aria-invalid", "true");
  return culprit;
}

async function go(form, address) {
  if ("stays" in form.dataset) {
    const page = await fetchPage(address);
    history.replaceState(null, "", address);
    swap(document.querySelector("main"), page.querySelector("main"));
  } else if (address === location.pathname) {
    location.reload();
  } else {
    location.assign(address);
  }
}

async function submit(form, button) {
  if (form.getAttribute("aria-busy") === "true") return;
  form.setAttribute("aria-busy", "true");
  clearTimeout(pause);
  newestPreview += 1;
  const answer = await send(form, form.getAttribute("action") ?? location.pathname, button);
  const culprit = showProblem(form, answer);
  if (answer.address) {
    await go(form, answer.address).catch(({ message }) => showProblem(form, { problem: message }));
    return;
  }
  form.removeAttribute("aria-busy");
  if (form.querySelector("[data-submits]")) form.reset();
  if (culprit) reveal(culprit.querySelector("input") ?? culprit);
}

async function preview(form, trigger) {
  clearTimeout(pause);
  newestPreview += 1;
  const turn = newestPreview;
  if ("refreshes" in trigger.dataset) form.dataset.stale = trigger.id;
  const answer = await send(form, form.dataset.preview);
  if (turn !== newestPreview) return;
  showProblem(form, answer);
  if (!answer.address) {
    for (const refused of form.querySelectorAll("[data-pressed]")) refused.remove();
    return;
  }
  history.replaceState(null, "", answer.address);
  form.querySelector("[data-line]").value = answer.line;
  if ("stale" in form.dataset) await refresh(form, answer.address, turn);
}

async function refresh(form, address, turn) {
  try {
    const page = await fetchPage(address);
    if (turn !== newestPreview) return;
    // The options of a scheme that was just chosen are the next thing that is wanted.
    const options = page.getElementById(form.dataset.stale.replace(/:class-control$/, ":options"));
    if (options instanceof HTMLDetailsElement) options.open = true;
    swap(form, page.getElementById(form.getAttribute("id")));
  } catch ({ message }) {
    showProblem(form, { problem: message });
  }
}

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  submit(event.target, event.submitter);
});

document.addEventListener("change", ({ target }) => {
  if ("submits" in target.dataset && target.type !== "file") target.form.requestSubmit();
});

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (form && "remembers" in form.dataset && target.type !== "file") {
    sessionStorage.setItem(`${location.pathname} ${target.name}`, target.value);
  }
  if (!form?.dataset.preview) return;
  clearTimeout(pause);
  // An answer that is on its way knows nothing of this change.
  newestPreview += 1;
  const isTyped = target.type === "text" || target.type === "textarea";
  if (isTyped) pause = setTimeout(() => preview(form, target), TYPING_PAUSE);
  else preview(form, target);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-refreshes]");
  if (!button) return;
  // Until the form is made anew it carries the press, or whatever it sends next would undo it.
  const press = document.createElement("input");
  Object.assign(press, { type: "hidden", name: button.name, value: "on" });
  press.dataset.pressed = "";
  button.after(press);
  preview(button.form, button);
});

// A page that comes back from the browser's memory was busy when it was left.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

for (const control of document.querySelectorAll("[data-remembers] [name]:not([type=file])")) {
  control.value = sessionStorage.getItem(`${location.pathname} ${control.name}`) ?? control.value;
}
