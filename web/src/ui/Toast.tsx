import { useMutation } from "@tanstack/preact-query";
import { CircleAlert, CircleCheck } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { createStore, useStore } from "../store";

const BRIEF_MS = 4000;
const LONG_MS = 12_000;

interface Notice {
  text: string;
  kind?: "done" | "error";
  undo?: () => Promise<unknown>;
}

const latest = createStore<Notice | null>(null);
/** The page and its open dialogs. Only the last can be clicked, so the toast is shown there. */
const layers = createStore<symbol[]>([]);
let expiry: ReturnType<typeof setTimeout> | undefined;

export const dismiss = () => latest.set(null);

export function notify(text: string, more: Omit<Notice, "text"> = {}) {
  latest.set({ text, ...more });
  clearTimeout(expiry);
  expiry = setTimeout(dismiss, more.undo || more.kind === "error" ? LONG_MS : BRIEF_MS);
}

export function ToastLayer() {
  const [layer] = useState(() => Symbol());
  useLayoutEffect(() => {
    layers.set([...layers.get(), layer]);
    return () => layers.set(layers.get().filter((other) => other !== layer));
  }, [layer]);
  const notice = useStore(latest);
  return useStore(layers).at(-1) === layer && notice ? <Toast {...notice} /> : null;
}

function Toast({ text, kind = "done", undo }: Notice) {
  const popover = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => popover.current?.showPopover(), []);
  const undoing = useMutation({ mutationFn: async () => undo?.(), onSuccess: () => notify("Undone") });
  return (
    <div ref={popover} popover="manual" role="alert" class={`toast ${kind}`}>
      {kind === "error" ? <CircleAlert /> : <CircleCheck />}
      <span class="grow">{text}</span>
      {undo && (
        <button type="button" disabled={undoing.isPending} onClick={() => undoing.mutate()}>
          Undo
        </button>
      )}
    </div>
  );
}
