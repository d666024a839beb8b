// Light or dark, if the reader has chosen. Not a module, so that it runs before the first paint.

if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-switch-theme]")) return;
  const { dataset } = document.documentElement;
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? usual) === "dark" ? "light" : "dark";
  localStorage.theme = dataset.theme;
});
