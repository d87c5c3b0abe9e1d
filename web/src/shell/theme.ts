import { createStore } from "../store";

const STORED = "scrubjay.theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (system.matches ? "dark" : "light");

export const theme = createStore("");

function apply() {
  const current = localStorage.getItem(STORED) ?? systemTheme();
  document.documentElement.style.colorScheme = current;
  theme.set(current);
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme() {
  const next = theme.get() === "dark" ? "light" : "dark";
  if (next === systemTheme()) localStorage.removeItem(STORED);
  else localStorage.setItem(STORED, next);
  apply();
}

system.addEventListener("change", apply);
apply();
