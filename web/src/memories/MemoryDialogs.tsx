import { useMutation } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import type { Memory } from "scrubjay";
import { read } from "../api/queries";
import { request } from "../api/request";
import { quoted } from "../format";
import { go, route } from "../shell/route";
import { useSession } from "../shell/session";
import { useStore } from "../store";
import { FormDialog } from "../ui/Dialog";
import { notify } from "../ui/Toast";
import { closeDialog, memoryDialog } from "./dialogs";
import { useEdit } from "./edits";
import { asSent, asTyped, FIELDS, type Field, MemoryFields, type Typed } from "./MemoryFields";

export function MemoryDialogs() {
  const open = useStore(memoryDialog);
  if (!open) return null;
  const Dialog = { edit: EditDialog, restore: RestoreDialog, delete: DeleteDialog }[open.kind];
  return <Dialog key={open.memory.id} memory={open.memory} />;
}

function EditDialog({ memory }: { memory: Memory }) {
  const { scopes } = useSession();
  const edit = useEdit();
  const opened = asTyped(memory);
  /** What someone else has put in the same fields meanwhile. Once it has been shown, saving replaces it. */
  const [theirs, setTheirs] = useState<Partial<Typed>>({});

  const save = useMutation({
    async mutationFn(typed: Typed) {
      const changed = FIELDS.filter((field) => typed[field] !== (theirs[field] ?? opened[field]));
      if (changed.length === 0) return closeDialog();
      const current = await read("GET /memories/{memory_id}", { path: { memory_id: memory.id }, query: scopes });
      const now = asTyped(current);
      const clashes = changed.filter((field) => now[field] !== (theirs[field] ?? opened[field]));
      if (clashes.length > 0) return setTheirs({ ...theirs, ...only(clashes, now) });
      const saved = await edit(current, only(changed, asSent(typed)));
      const before = { ...asSent(now), tags: current.tags, expires_at: current.expires_at };
      notify(`Saved ${quoted(saved.fact)}`, { undo: () => edit(saved, only(changed, before)) });
      closeDialog();
    },
  });

  const clashing = Object.keys(theirs).length > 0;
  return (
    <FormDialog
      title="Edit memory"
      action={clashing ? "Save mine instead" : "Save"}
      disabled={save.isPending}
      onConfirm={(typed) => save.mutate(typed as Typed)}
      onClose={closeDialog}
    >
      {clashing && (
        <p class="notice amber" role="alert">
          Someone else changed this memory while you were editing it. Yours is not saved yet.
        </p>
      )}
      <MemoryFields typed={opened} theirs={theirs} />
    </FormDialog>
  );
}

const only = <Values extends Record<Field, unknown>>(fields: Field[], values: Values) =>
  Object.fromEntries(fields.map((field) => [field, values[field]])) as Partial<Values>;

interface Confirming {
  title: string;
  action: string;
  danger?: boolean;
  memory: Memory;
  change: () => Promise<unknown>;
  children: string;
}

function Confirm({ memory, change, children, ...labels }: Confirming) {
  const changing = useMutation({ mutationFn: change, onSuccess: closeDialog, onError: closeDialog });
  return (
    <FormDialog {...labels} disabled={changing.isPending} onConfirm={() => changing.mutate()} onClose={closeDialog}>
      <blockquote dir="auto">{memory.fact}</blockquote>
      <p class="muted">{children}</p>
    </FormDialog>
  );
}

function RestoreDialog({ memory }: { memory: Memory }) {
  const edit = useEdit();
  const restore = async () => notify(`Restored ${quoted((await edit(memory, { status: "active" })).fact)}`);
  return (
    <Confirm title="Restore this memory?" action="Restore for good" memory={memory} change={restore}>
      The words that ended it will never end it again. A memory that replaced it stays current too.
    </Confirm>
  );
}

function DeleteDialog({ memory }: { memory: Memory }) {
  const { scopes } = useSession();
  async function erase() {
    await request("DELETE /memories/{memory_id}", { path: { memory_id: memory.id }, query: scopes });
    notify("Deleted the memory");
    if (route.get().memory === memory.id) go({ memory: undefined }, "replaceState");
  }
  return (
    <Confirm title="Delete this memory?" action="Delete for good" danger memory={memory} change={erase}>
      Its words are erased from the stored messages too. This cannot be undone; archiving can.
    </Confirm>
  );
}
