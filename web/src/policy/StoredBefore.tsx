import { useMutation } from "@tanstack/preact-query";
import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { AlreadyStored } from "scrubjay";
import { useRead } from "../api/queries";
import { request } from "../api/request";
import { amounts } from "../format";
import { href } from "../shell/route";
import { useSession } from "../shell/session";
import { Select } from "../ui/controls";
import { FormDialog } from "../ui/Dialog";
import { Loaded } from "../ui/states";
import { notify } from "../ui/Toast";

/** A policy holds from now on, so it says what it came too late for. */
export function StoredBefore({ isOneUser, users, complete, ...stored }: AlreadyStored & { isOneUser: boolean }) {
  if (complete && stored.messages + stored.memories === 0) return null;
  return (
    <p class="notice amber" role="status">
      {complete ? "" : "At least "}
      {amounts(stored)} from before fall under this policy, and stay until you erase them
      {isOneUser || users.length === 0 ? "." : ", user by user: "}
      {!isOneUser &&
        users.map((user) => (
          <a key={user} class="listed" href={href({ user })}>
            {user}
          </a>
        ))}
    </p>
  );
}

interface Props {
  names: string[];
  onErased: () => void;
}

export function EraseCategory(props: Props) {
  const [open, setOpen] = useState(false);
  if (props.names.length === 0) return null;
  return (
    <>
      <button type="button" class="alarming" onClick={() => setOpen(true)}>
        <Trash2 /> Erase what is stored…
      </button>
      {open && <EraseDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function EraseDialog({ names, onErased, onClose }: Props & { onClose: () => void }) {
  const { user, asker } = useSession();
  const [category, setCategory] = useState(names[0] as string);
  const plan = useRead("DELETE /memories", { query: { ...asker, category, dry_run: true } });
  const erase = useMutation({
    mutationFn: () => request("DELETE /memories", { query: { ...asker, category } }, { timeoutMs: Infinity }),
    onSuccess(erased) {
      notify(`Erased it from ${amounts(erased)}`);
      onErased();
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Erase a category of “${user}”?`}
      action="Erase for good"
      danger
      disabled={erase.isPending || !plan.data || plan.data.memories + plan.data.messages === 0}
      onConfirm={() => erase.mutate()}
      onClose={onClose}
    >
      <Select label="Category" options={names.map((name) => [name, name])} value={category} onChange={setCategory} />
      <Loaded query={plan}>
        {(found) => (
          <p>It is in {amounts(found)}. Those memories and sentences are erased, and this cannot be undone.</p>
        )}
      </Loaded>
    </FormDialog>
  );
}
