// Sends forms without leaving them, so that a problem shows beside its control and nothing typed
// is lost. The server answers with JSON: an `address` to go to, or a `problem` and its `control`.
//
// A form with data-preview also sends each change there, and gets the address that holds its state.
// After a control with data-refreshes changes, the form is fetched anew from that address.
//
// Forms are sent one at a time, in the order of the clicks, so that each finds what those before it
// changed. A form with data-stays changes the page, which is made anew once no other form waits.

import { fetchPage, reveal, swap, UNREACHABLE } from "./page.js";

const TYPING_PAUSE = 250;
let newestPreview = 0;
let pause;
const waiting = [];
// What the forms that stay have done, and the page does not show yet.
let changedAddress = null;
let refusals = [];

function bodyOf(form, button) {
  const fields = new FormData(form);
  if (button?.name) fields.set(button.name, button.value);
  return form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
}

async function send(address, body) {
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

// What tells a form from the others of its page, also once that is made anew.
function identity(form) {
  const hidden = [...form.querySelectorAll("[type=hidden]")].map(({ value }) => value);
  return JSON.stringify([form.getAttribute("action"), ...hidden]);
}

function refuse(form, answer) {
  const culprit = showProblem(form, answer);
  form.removeAttribute("aria-busy");
  if (form.querySelector("[data-submits]")) form.reset();
  if (culprit) reveal(culprit.querySelector("input") ?? culprit);
}

async function showChanges(lastForm) {
  const page = await fetchPage(changedAddress).catch(({ message }) => {
    refuse(lastForm, { problem: message });
  });
  if (!page || waiting.length > 1) return;
  for (const { id, value } of document.querySelectorAll("select[data-kept]")) {
    const options = [...(page.getElementById(id)?.options ?? [])];
    options.find((option) => option.value === value)?.setAttribute("selected", "");
  }
  history.replaceState(null, "", changedAddress);
  changedAddress = null;
  swap(document.querySelector("main"), page.querySelector("main"));
  for (const { key, answer } of refusals) {
    const form = [...document.forms].find((each) => identity(each) === key);
    if (form) showProblem(form, answer);
  }
}

async function deliver({ form, body }) {
  const stays = "stays" in form.dataset;
  // A run must not start as if a change that was refused had been made.
  if (!stays && refusals.length) return form.removeAttribute("aria-busy");
  const answer = await send(form.getAttribute("action") ?? location.pathname, body);
  if (!answer.address) {
    refusals.push({ key: identity(form), answer });
    return refuse(form, answer);
  }
  showProblem(form, answer);
  changedAddress = stays ? answer.address : null;
  if (stays) return;
  if (answer.address === location.pathname) location.reload();
  else location.assign(answer.address);
}

async function submit(form, button) {
  const stays = "stays" in form.dataset;
  if (!stays && form.getAttribute("aria-busy") === "true") return;
  form.setAttribute("aria-busy", "true");
  clearTimeout(pause);
  newestPreview += 1;
  // A form with data-whole holds all the settings as they were, and would undo the change.
  if (stays) setWholeFormsInert(true);
  waiting.push({ form, body: bodyOf(form, button) });
  if (waiting.length > 1) return;
  while (waiting.length) {
    await deliver(waiting[0]);
    if (changedAddress && waiting.length === 1) await showChanges(waiting[0].form);
    waiting.shift();
  }
  refusals = [];
  setWholeFormsInert(changedAddress !== null);
}

function setWholeFormsInert(isInert) {
  for (const form of document.querySelectorAll("[data-whole]")) form.inert = isInert;
}

async function preview(form, trigger) {
  clearTimeout(pause);
  newestPreview += 1;
  const turn = newestPreview;
  if ("refreshes" in trigger.dataset) form.dataset.stale = trigger.id;
  const answer = await send(form.dataset.preview, bodyOf(form));
  if (turn !== newestPreview) return;
  showProblem(form, answer);
  if (!answer.address) {
    for (const refused of form.querySelectorAll("[data-pressed]")) refused.remove();
    return;
  }
  history.replaceState(null, "", answer.address);
  form.querySelector("[data-line]").value = answer.line;
  if (answer.use) form.querySelector("[data-use]").textContent = answer.use;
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
  // A seed belongs to one text, and would keep the next from being reproduced.
  if (form && "remembers" in form.dataset && target.type !== "file" && target.name !== "seeds") {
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
