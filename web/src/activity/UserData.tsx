import { useMutation } from "@tanstack/preact-query";
import { Download, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { request } from "../api/request";
import { amounts } from "../format";
import { useSession } from "../shell/session";
import { FormDialog } from "../ui/Dialog";
import { notify } from "../ui/Toast";

export function Export() {
  const { user } = useSession();
  const download = useMutation({
    // A plain link could not carry the key.
    async mutationFn() {
      const file = await (await request("GET /export", { query: { user_id: user } })).blob();
      const link = document.createElement("a");
      link.href = URL.createObjectURL(file);
      link.download = `scrubjay-${user}.jsonl`;
      link.click();
      URL.revokeObjectURL(link.href);
    },
  });
  return (
    <li class="row wrap">
      <div class="grow">
        <h2>Export</h2>
        <p class="muted">Download all that is stored for this user, as JSON Lines.</p>
      </div>
      <button type="button" disabled={download.isPending} onClick={() => download.mutate()}>
        <Download /> Export
      </button>
    </li>
  );
}

export function EraseUser() {
  const [asking, setAsking] = useState(false);
  return (
    <li class="row wrap">
      <div class="grow">
        <h2>Erase this user</h2>
        <p class="muted">Remove every message, memory and entity, for good.</p>
      </div>
      <button type="button" class="alarming" onClick={() => setAsking(true)}>
        <Trash2 /> Erase…
      </button>
      {asking && <EraseDialog onClose={() => setAsking(false)} />}
    </li>
  );
}

function EraseDialog({ onClose }: { onClose: () => void }) {
  const { user } = useSession();
  const [typed, setTyped] = useState("");
  const erase = useMutation({
    mutationFn: () => request("DELETE /users", { query: { user_id: user } }, { timeoutMs: Infinity }),
    onSuccess(erased) {
      notify(`Erased ${amounts(erased)}`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Erase “${user}”?`}
      action="Erase for good"
      danger
      disabled={typed !== user || erase.isPending}
      onConfirm={() => erase.mutate()}
      onClose={onClose}
    >
      <p class="muted">This cannot be undone. Export first if you may want any of it back.</p>
      <label class="field">
        Type the user's id to confirm
        <input autofocus autocomplete="off" value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
      </label>
    </FormDialog>
  );
}
