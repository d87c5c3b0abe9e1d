import { useMutation } from "@tanstack/preact-query";
import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Result } from "scrubjay";
import { request } from "../api/request";
import { quoted } from "../format";
import { useSession } from "../shell/session";
import { FormDialog } from "../ui/Dialog";
import { notify } from "../ui/Toast";
import { asSent, MemoryFields, type Typed } from "./MemoryFields";

function told({ outcome, memory }: Result) {
  if (outcome === "duplicate") return `That was known already, as ${quoted(memory.fact)}`;
  const effect = { supersedes: ", which replaces an earlier memory", contradicts: ", which conflicts with another" };
  return `Added ${quoted(memory.fact)}${effect[outcome as keyof typeof effect] ?? ""}`;
}

export function AddMemory() {
  const { user } = useSession();
  const [open, setOpen] = useState(false);
  const add = useMutation({
    mutationFn(typed: Typed) {
      const { tags, ...fields } = asSent(typed);
      return request("POST /memories", { body: { ...fields, user_id: user, tags: tags.length > 0 ? tags : null } });
    },
    onSuccess(reply) {
      notify("outcome" in reply ? told(reply) : "Stored. It becomes a memory once the workers reach it.");
      setOpen(false);
    },
  });
  return (
    <>
      <button type="button" class="primary" onClick={() => setOpen(true)}>
        <Plus /> Add
      </button>
      {open && (
        <FormDialog
          title="Add a memory"
          action="Add"
          disabled={add.isPending}
          onConfirm={(typed) => add.mutate(typed as Typed)}
          onClose={() => setOpen(false)}
        >
          <MemoryFields />
        </FormDialog>
      )}
    </>
  );
}
