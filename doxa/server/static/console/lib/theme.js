// Light or dark: the system's choice, until the user makes another.
import { cell } from "./cell.js";

const STORED = "doxa.theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const systems = () => (system.matches ? "dark" : "light");

export const theme = cell();

function apply() {
  document.documentElement.dataset.theme = localStorage.getItem(STORED) ?? systems();
  theme.set(document.documentElement.dataset.theme);
}

export function switchTheme() {
  const next = theme.get() === "dark" ? "light" : "dark";
  if (next === systems()) localStorage.removeItem(STORED);
  else localStorage.setItem(STORED, next);
  apply();
}

system.addEventListener("change", apply);
apply();
