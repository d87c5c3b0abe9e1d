import { useMutation } from "@tanstack/preact-query";
import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { post } from "../api/http";
import type { Result } from "../api/types";
import { useSession } from "../shell/session";
import { FormDialog } from "../ui/Dialog";
import { notify } from "../ui/Toast";

export function AddMemory() {
  const { user } = useSession();
  const [open, setOpen] = useState(false);
  const add = useMutation({
    mutationFn: (fact?: string) => post<Result>("/memories", { user_id: user, fact }),
    onSuccess({ outcome }) {
      notify(outcome === "duplicate" ? "That was known already" : "Added");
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
          onConfirm={({ fact }) => add.mutate(fact)}
          onClose={() => setOpen(false)}
        >
          <label class="field">
            Fact
            <textarea name="fact" rows={3} placeholder="Is vegetarian" required autofocus />
          </label>
        </FormDialog>
      )}
    </>
  );
}
