// Light or dark, and the colours of theme.css for what is drawn outside CSS.
import { repaint } from "./painting.mjs";

const KEPT = "commensura-theme";
const COLOURS = 10;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const theme = /** @type {Theme} */ ({});

export const read = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

export function applyTheme() {
  const root = document.documentElement;
  root.dataset.theme = localStorage.getItem(KEPT) ?? (prefersDark.matches ? "dark" : "light");
  // How much larger than usual marks and their text are.
  theme.size = Number(read("size"));
  theme.isDark = root.dataset.theme === "dark";
  theme.name = `${root.dataset.theme} ${theme.size}`;
  for (const name of ["ink", "muted", "line", "grid", "surface", "font"]) theme[name] = read(name);
  theme.segments = Array.from({ length: COLOURS }, (_, at) => read(`segment-${at + 1}`));
  document.dispatchEvent(new Event("theme"));
  repaint();
}

export function switchTheme() {
  localStorage.setItem(KEPT, theme.isDark ? "light" : "dark");
  applyTheme();
}

// Past the palette the colours repeat, on a second shape.
export const colourOf = (number) => theme.segments[(number - 1) % COLOURS];
export const isSquare = (number) => number > COLOURS;

prefersDark.addEventListener("change", applyTheme);
