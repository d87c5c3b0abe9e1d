import { useMutation } from "@tanstack/preact-query";
import { Archive, ArchiveRestore, Pencil, Trash2 } from "lucide-preact";
import type { Memory } from "scrubjay";
import { quoted } from "../format";
import { useSession } from "../shell/session";
import { IconButton } from "../ui/controls";
import { notify } from "../ui/Toast";
import { memoryDialog } from "./dialogs";
import { useEdit } from "./edits";

/** Archives an active memory, and restores any other. */
export function useStatusSwitch(memory: Memory) {
  const edit = useEdit();
  const switching = useMutation({
    mutationFn: (shown: Memory) => edit(shown, { status: shown.status === "active" ? "archived" : "active" }),
    onSuccess(changed, { fact, status, expires_at }) {
      // Restoring what has expired removes its expiry.
      const expiry = changed.expires_at === expires_at ? {} : { expires_at };
      notify(`${status === "active" ? "Archived" : "Restored"} ${quoted(fact)}`, {
        undo: () => edit(changed, { status: status === "active" ? "active" : "archived", ...expiry }),
      });
    },
  });
  return () => {
    // Overruling the words that ended a memory can't be undone, so it is confirmed first.
    if (memory.ended_by?.message_id) memoryDialog.set({ kind: "restore", memory });
    else if (!switching.isPending) switching.mutate(memory);
  };
}

export function MemoryActions({ memory, withoutRestore }: { memory: Memory; withoutRestore?: boolean }) {
  const { canWrite } = useSession();
  const switchStatus = useStatusSwitch(memory);
  if (!canWrite) return null;
  return (
    <div class="actions">
      <IconButton Icon={Pencil} label="Edit" onClick={() => memoryDialog.set({ kind: "edit", memory })} />
      {memory.status === "active" && <IconButton Icon={Archive} label="Archive" onClick={switchStatus} />}
      {memory.status !== "active" && !withoutRestore && (
        <IconButton Icon={ArchiveRestore} label="Restore" onClick={switchStatus} />
      )}
      <IconButton Icon={Trash2} label="Delete" onClick={() => memoryDialog.set({ kind: "delete", memory })} />
    </div>
  );
}
