import { useQuery } from "@tanstack/preact-query";
import { Check, ChevronsUpDown, Plus } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Key } from "scrubjay";
import { read } from "../api/queries";
import { count } from "../format";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/states";
import { go, route, toView } from "./route";
import { usersOf, useSession } from "./session";

const LISTED = 1000;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function useUsers(key: Key) {
  return useQuery({
    queryKey: ["users"],
    queryFn: async () =>
      usersOf(key) ?? (await read("GET /users", { query: { limit: LISTED } })).items.map((user) => user.user_id),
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
  const [steps, setSteps] = useState(0);
  const stored = users.data ?? [];
  const name = typed.trim();
  // The id as it was typed comes first, so that Enter never opens someone whose id only resembles it.
  const first = name || user;
  const matches = stored.filter((each) => each !== first && each.toLowerCase().includes(name.toLowerCase()));
  const options = key.user_id === null || stored.includes(first) ? [first, ...matches] : matches;
  const active = ((steps % options.length) + options.length) % options.length;
  useLayoutEffect(() => void document.getElementById(`user-${active}`)?.scrollIntoView({ block: "nearest" }), [active]);

  function pick(picked?: string) {
    if (!picked) return;
    onClose();
    if (picked !== user) go({ ...toView(route.get().view), user: picked });
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step) setSteps((before) => before + step);
    else pick(options[active]);
  }

  return (
    <Dialog title="Pick a user" onClose={onClose}>
      <input
        role="combobox"
        aria-label="User id"
        aria-expanded
        aria-autocomplete="list"
        aria-controls="users"
        aria-activedescendant={options.length > 0 ? `user-${active}` : undefined}
        placeholder={key.user_id ? "Find a user" : "Find a user, or name a new one"}
        maxLength={256}
        autocomplete="off"
        autocapitalize="none"
        autofocus
        value={typed}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setSteps(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id="users" class="menu scroll" role="listbox" aria-label="Users">
        {options.map((each, index) => {
          const isNew = users.isSuccess && stored.length < LISTED && !stored.includes(each);
          return (
            <button
              type="button"
              key={each}
              id={`user-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onClick={() => pick(each)}
            >
              {isNew ? <Plus class="avatar" /> : <Avatar name={each} />}
              <span class="grow clip">{each}</span>
              {isNew && <span class="muted small">new user</span>}
              {each === user && <Check />}
            </button>
          );
        })}
      </div>
      <Loaded query={users}>
        {() => (
          <>
            {options.length === 0 && <p class="muted">This key reaches no such user.</p>}
            {stored.length === LISTED && (
              <p class="muted small">These are the first {count(LISTED, "user")}. Type a whole id to open another.</p>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
