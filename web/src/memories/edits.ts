import type { Memory, MemoryEdit } from "scrubjay";
import { request } from "../api/request";
import { useSession } from "../shell/session";

/** Sends an edit. It is refused if the memory is no longer as it was given, unless the edit has `version: null`. */
export function useEdit() {
  const { scopes } = useSession();
  return ({ id, version }: Memory, edit: MemoryEdit) =>
    request("PUT /memories/{memory_id}", { path: { memory_id: id }, query: scopes, body: { version, ...edit } });
}
