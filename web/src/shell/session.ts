import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Key } from "scrubjay";

/** The users that a key may read, or nothing if it may read them all. */
export const usersOf = (key: Key) => (key.user_id === null ? undefined : [key.user_id, ...key.also]);

export function sessionOf(key: Key, user: string) {
  const scopes = { all_scopes: key.agent_id === null };
  const canWrite = !key.read_only && (key.user_id ?? user) === user;
  return {
    key,
    user,
    /** Asks for all that the key may see. */
    scopes,
    /** Asks for all that the key may see of this user. */
    asker: { user_id: user, ...scopes },
    canWrite,
    canExport: key.agent_id === null,
    /** May erase this user, and set their policy. */
    canManage: canWrite && key.agent_id === null,
    canAdminister: !key.read_only && key.user_id === null && key.agent_id === null,
  };
}

export const Session = createContext<ReturnType<typeof sessionOf>>(null as never);
export const useSession = () => useContext(Session);
