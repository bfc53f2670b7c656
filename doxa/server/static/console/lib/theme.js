// Light or dark: the system's choice, until the user makes another.
import { cell } from "./cell.js";
import { THEME } from "./storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const systems = () => (system.matches ? "dark" : "light");

export const theme = cell();

function apply() {
  document.documentElement.dataset.theme = localStorage.getItem(THEME) ?? systems();
  theme.set(document.documentElement.dataset.theme);
}

export function switchTheme() {
  const next = theme.get() === "dark" ? "light" : "dark";
  if (next === systems()) localStorage.removeItem(THEME);
  else localStorage.setItem(THEME, next);
  apply();
}

system.addEventListener("change", apply);
apply();
