import { useQuery } from "@tanstack/preact-query";
import { Check, ChevronsUpDown, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { get } from "../api/http";
import type { Key, Page } from "../api/types";
import { count } from "../format";
import { Dialog } from "../ui/Dialog";
import { onSubmit } from "../ui/forms";
import { Loaded } from "../ui/states";
import { go, route, toView } from "./route";
import { useSession } from "./session";

const LISTED = 1000;

export function useUsers(key: Key) {
  return useQuery({
    queryKey: ["users"],
    queryFn: async () =>
      key.user_id
        ? [key.user_id, ...key.also]
        : (await get<Page<{ user_id: string }>>("/users", { limit: LISTED })).items.map((user) => user.user_id),
  });
}

const Avatar = ({ name }: { name: string }) => <span class="avatar" aria-hidden="true" data-initial={[...name][0]} />;

export function UserPicker() {
  const { user } = useSession();
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="user-picker" aria-label={`User: ${user}`} onClick={() => setOpen(true)}>
        <Avatar name={user} />
        <span class="grow clip">{user}</span>
        <ChevronsUpDown />
      </button>
      {open && <UserDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function UserDialog({ onClose }: { onClose: () => void }) {
  const { key, user } = useSession();
  const users = useUsers(key);
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const matches = users.data?.filter((each) => each.toLowerCase().includes(name.toLowerCase())) ?? [];
  const exact = matches.includes(name);

  function pick(picked: string) {
    onClose();
    if (picked) go({ ...toView(route.get().view), user: picked });
  }

  return (
    <Dialog title="Pick a user" onClose={onClose}>
      <form onSubmit={onSubmit(() => pick(exact ? name : (matches[0] ?? name)))}>
        <input
          aria-label="User id"
          placeholder="Find a user, or name a new one"
          maxLength={256}
          autofocus
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </form>
      <Loaded query={users}>
        {(all) => (
          <div class="menu">
            {matches.map((each) => (
              <button type="button" key={each} onClick={() => pick(each)}>
                <Avatar name={each} />
                <span class="grow clip">{each}</span>
                {each === user && <Check />}
              </button>
            ))}
            {name && !exact && !key.user_id && (
              <button type="button" onClick={() => pick(name)}>
                <Plus />
                <span class="clip">Open “{name}”</span>
              </button>
            )}
            {all.length === 0 && !name && <p class="muted">Nothing is stored for anyone yet.</p>}
            {all.length === LISTED && (
              <p class="muted small">These are the first {count(LISTED, "user")}. Type a whole id to open another.</p>
            )}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
