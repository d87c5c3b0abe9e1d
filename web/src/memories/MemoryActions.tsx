import { useMutation } from "@tanstack/preact-query";
import { Archive, ArchiveRestore, Pencil, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { path, request } from "../api/http";
import type { Memory } from "../api/types";
import { go, route } from "../shell/route";
import { useSession } from "../shell/session";
import { clearThread } from "../try/chat";
import { IconButton } from "../ui/controls";
import { FormDialog } from "../ui/Dialog";
import { notify } from "../ui/Toast";
import { useEdit } from "./edits";

export function MemoryActions({ memory }: { memory: Memory }) {
  const { canWrite } = useSession();
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const archive = useEdit(memory.id, "Archived");
  const restore = useEdit(memory.id, "Restored");
  const close = () => setDialog(undefined);
  if (!canWrite) return null;
  return (
    <div class="actions">
      <IconButton Icon={Pencil} label="Edit" onClick={() => setDialog("edit")} />
      {memory.status === "active" && (
        <IconButton Icon={Archive} label="Archive" onClick={() => archive.mutate({ status: "archived" })} />
      )}
      {memory.status !== "active" && (
        <IconButton Icon={ArchiveRestore} label="Restore" onClick={() => restore.mutate({ status: "active" })} />
      )}
      <IconButton Icon={Trash2} label="Delete" onClick={() => setDialog("delete")} />
      {dialog === "edit" && <EditDialog memory={memory} onClose={close} />}
      {dialog === "delete" && <DeleteDialog memory={memory} onClose={close} />}
    </div>
  );
}

interface Props {
  memory: Memory;
  onClose: () => void;
}

function EditDialog({ memory, onClose }: Props) {
  // The version that was on show when editing began, so that someone else's change is not overwritten.
  const [opened] = useState(memory);
  const edit = useEdit(memory.id, "Saved", onClose);
  const shownTags = opened.tags.join(", ");

  function save({ fact = "", tags = "" }: Record<string, string>) {
    const changes = {
      ...(fact !== opened.fact && { fact }),
      ...(tags !== shownTags && { tags: tags.split(",").flatMap((tag) => tag.trim() || []) }),
    };
    if (Object.keys(changes).length > 0) edit.mutate({ ...changes, version: opened.version });
    else onClose();
  }

  return (
    <FormDialog title="Edit memory" action="Save" disabled={edit.isPending} onConfirm={save} onClose={onClose}>
      <label class="field">
        Fact
        <textarea name="fact" rows={3} defaultValue={opened.fact} required autofocus />
      </label>
      <label class="field">
        Tags, with commas between
        <input name="tags" defaultValue={shownTags} />
      </label>
    </FormDialog>
  );
}

function DeleteDialog({ memory, onClose }: Props) {
  const { user, scopes } = useSession();
  const erase = useMutation({
    mutationFn: () => request("DELETE", path`/memories/${memory.id}`, scopes),
    onSuccess() {
      notify("Deleted");
      clearThread(user);
      if (route.get().memory === memory.id) go({ memory: undefined }, "replaceState");
      onClose();
    },
  });
  return (
    <FormDialog
      title="Delete this memory?"
      action="Delete for good"
      danger
      disabled={erase.isPending}
      onConfirm={() => erase.mutate()}
      onClose={onClose}
    >
      <blockquote>{memory.fact}</blockquote>
      <p class="muted">Its words are erased from the stored messages too. This cannot be undone; archiving can.</p>
    </FormDialog>
  );
}
