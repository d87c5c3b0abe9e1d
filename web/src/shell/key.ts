import { createStore } from "../store";

const STORED = "scrubjay.key";

/** Kept for this tab alone. */
export const apiKey = createStore(sessionStorage.getItem(STORED));
export const signOutReason = createStore("");

export function signIn(key: string) {
  if (!/^[ -~]+$/.test(key)) return signOut("A key has only ASCII characters. Copy it again.");
  if (key === apiKey.get()) return;
  sessionStorage.setItem(STORED, key);
  apiKey.set(key);
}

export function signOut(reason = "") {
  sessionStorage.removeItem(STORED);
  signOutReason.set(reason);
  apiKey.set(null);
}

/** A link carries the key in its fragment, which a browser never sends to a server. */
export function takeKeyFromLink() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const key = fragment.get("key");
  if (key === null) return;
  fragment.delete("key");
  history.replaceState(null, "", `#${fragment}`);
  signIn(key);
}
