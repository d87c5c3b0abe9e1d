import { useMutation } from "@tanstack/preact-query";
import { path, request } from "../api/http";
import type { MemoryEdit } from "../api/types";
import { useSession } from "../shell/session";
import { notify } from "../ui/Toast";

export function useEdit(id: string, done: string, onSuccess?: () => void) {
  const { scopes } = useSession();
  return useMutation({
    mutationFn: (edit: MemoryEdit) => request("PUT", path`/memories/${id}`, scopes, edit),
    // Edits of one memory are sent in turn, so the last one made is the one that stays.
    scope: { id },
    onSuccess() {
      notify(done);
      onSuccess?.();
    },
  });
}
