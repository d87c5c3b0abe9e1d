import type { Memory } from "scrubjay";
import { apiKey } from "../shell/key";
import { route } from "../shell/route";
import { createStore } from "../store";

/** The open dialog. It lives apart from the memory's row, which someone else's change may take away. */
export const memoryDialog = createStore<{ kind: "edit" | "restore" | "delete"; memory: Memory } | null>(null);

export const closeDialog = () => memoryDialog.set(null);
apiKey.subscribe(closeDialog);
route.subscribe(({ user }) => user === memoryDialog.get()?.memory.user_id || closeDialog());
