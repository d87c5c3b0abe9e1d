import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./controls";
import { onSubmit } from "./forms";
import { holdPointer } from "./pointer";
import { ToastLayer } from "./Toast";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

interface DialogProps extends Props {
  drawer?: boolean;
  /** A click beside it doesn't close it, so that what was typed is not lost. */
  insistent?: boolean;
}

/** A modal that is open for as long as it is rendered. The browser traps the focus, and gives it back. */
export function Dialog({ title, onClose, children, drawer, insistent }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={drawer ? "drawer" : "modal"}
      aria-label={title}
      onCancel={onClose}
      onPointerDown={(event) => event.target === dialog.current && !insistent && onClose()}
    >
      <header class="row">
        <h2 class="grow">{title}</h2>
        <IconButton Icon={X} label="Close" onClick={onClose} />
      </header>
      <div class="stack">
        {children}
        <ToastLayer />
      </div>
    </dialog>
  );
}

interface FormProps extends Props {
  action: string;
  danger?: boolean;
  disabled: boolean;
  onConfirm: (fields: Record<string, string>) => void;
}

export function FormDialog({ title, onClose, children, action, danger, disabled, onConfirm }: FormProps) {
  // The second half of a double click must not confirm what the first half asked for.
  useLayoutEffect(holdPointer, []);
  return (
    <Dialog insistent title={title} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(onConfirm)}>
        {children}
        <footer class="row end">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class={danger ? "danger" : "primary"} disabled={disabled}>
            {action}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
