import { CircleAlert, CircleCheck } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { createStore, useStore } from "../store";

const SHOWN_MS = { done: 3000, error: 8000 };
type Kind = keyof typeof SHOWN_MS;

const latest = createStore<{ text: string; kind: Kind } | null>(null);

export const notify = (text: string, kind: Kind = "done") => latest.set({ text, kind });

export function Toast() {
  const toast = useStore(latest);
  const popover = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!toast) return;
    // A popover that is shown anew lies above any open dialog.
    const element = popover.current;
    element?.showPopover();
    const timer = setTimeout(() => element?.hidePopover(), SHOWN_MS[toast.kind]);
    return () => {
      clearTimeout(timer);
      element?.hidePopover();
    };
  }, [toast]);
  return (
    <div ref={popover} popover="manual" role="alert" class={`toast ${toast?.kind}`}>
      {toast?.kind === "error" ? <CircleAlert /> : <CircleCheck />}
      {toast?.text}
    </div>
  );
}
