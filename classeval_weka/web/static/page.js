// What any page can do: fetch another, bring a control into sight, copy a listing, and open a dialog.

export const UNREACHABLE = "The workbench does not answer. Start it again with classeval serve.";

// The page at an address, parsed. Throws what a refusal says.
export async function fetchPage(address) {
  const response = await fetch(address).catch(() => Promise.reject(new Error(UNREACHABLE)));
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new Error((page.querySelector("[role=alert]") ?? page.body).textContent);
  return page;
}

export function reveal(control) {
  for (let part = control; part; part = part.parentElement.closest("details")) {
    if (part instanceof HTMLDetailsElement) part.open = true;
  }
  control.scrollIntoView({ block: "center" });
  control.focus({ preventScroll: true });
}

// Puts a fresh part in the place of an old one, and keeps what is unfolded and what has the focus.
export function swap(old, fresh) {
  const focused = old.contains(document.activeElement) ? document.activeElement.id : "";
  const unfolded = new Set([...old.querySelectorAll("details[open][id]")].map((each) => each.id));
  for (const details of fresh.querySelectorAll("details[id]")) {
    details.open ||= unfolded.has(details.id);
  }
  const scrolled = [...old.querySelectorAll(".picks")].map((list) => list.scrollTop);
  old.replaceWith(fresh);
  fresh.querySelectorAll(".picks").forEach((list, place) => {
    list.scrollTop = scrolled[place] ?? 0;
  });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function copy(button) {
  const listing = document.getElementById(button.dataset.copies);
  // Over plain HTTP to another machine there is no clipboard, and the selection has to do.
  getSelection().selectAllChildren(listing);
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(listing.textContent);
  button.textContent = "Copied";
  setTimeout(() => {
    button.textContent = "Copy";
  }, 1500);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.copies) copy(button);
  if (button?.dataset.opens) document.getElementById(button.dataset.opens).showModal();
  if (button?.hasAttribute("data-closes")) button.closest("dialog").close();
  if (button?.dataset.focuses) reveal(document.getElementById(button.dataset.focuses));
});

// The cookie holds the token from here on, so it need not stay on a projected screen.
const address = new URL(location.href);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}
