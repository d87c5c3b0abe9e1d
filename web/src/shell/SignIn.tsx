import { useLayoutEffect, useRef } from "preact/hooks";
import { useStore } from "../store";
import { onSubmit } from "../ui/forms";
import { signIn, signOutReason } from "./key";

export function SignIn() {
  const reason = useStore(signOutReason);
  const input = useRef<HTMLInputElement>(null);
  // `autofocus` works once for a page, and this form comes back after a wrong key.
  useLayoutEffect(() => input.current?.focus());
  return (
    <main class="sign-in">
      <form class="card stack" onSubmit={onSubmit(({ key = "" }) => signIn(key.trim()))}>
        <img src="static/icon.svg" alt="" width="44" height="44" />
        <header>
          <h1>Sign in to Scrubjay</h1>
          <p class="muted">See, correct and explore what your assistant remembers.</p>
        </header>
        <label class="field">
          API key
          <input ref={input} name="key" type="password" autocomplete="current-password" required />
        </label>
        {reason && (
          <p class="notice red" role="alert">
            {reason}
          </p>
        )}
        <button type="submit" class="primary">
          Sign in
        </button>
        <p class="muted small">
          <code>scrubjay up</code> prints a link that signs you in. The key is kept until you close this tab.
        </p>
      </form>
    </main>
  );
}
