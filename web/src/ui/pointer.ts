/** The usual limit of a double click. */
const HOLD_MS = 500;
let release: ReturnType<typeof setTimeout> | undefined;

/** Ignores the pointer for a moment, so that a second click doesn't act on whatever has moved under it. */
export function holdPointer() {
  const { classList } = document.documentElement;
  classList.add("pointer-held");
  clearTimeout(release);
  release = setTimeout(() => classList.remove("pointer-held"), HOLD_MS);
}
