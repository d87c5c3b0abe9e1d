import { useEffect } from "preact/hooks";
import { useGet } from "../api/queries";
import type { Key } from "../api/types";
import { useStore } from "../store";
import { Loaded } from "../ui/states";
import { Toast } from "../ui/Toast";
import { apiKey } from "./key";
import { go, route } from "./route";
import { SignIn } from "./SignIn";
import { Session, sessionOf } from "./session";
import { useUsers } from "./UserPicker";
import { Workspace } from "./Workspace";

const DEMO_USER = "demo";

export function App() {
  const key = useStore(apiKey);
  return (
    <>
      {key ? <SignedIn key={key} /> : <SignIn />}
      <Toast />
    </>
  );
}

function SignedIn() {
  const { user } = useStore(route);
  const self = useGet<Key>("/keys/self", {}, { staleTime: "static" });
  return (
    <Loaded query={self}>
      {(key) =>
        user ? (
          <Session.Provider value={sessionOf(key, user)}>
            <Workspace key={user} />
          </Session.Provider>
        ) : (
          <FirstUser apiKey={key} />
        )
      }
    </Loaded>
  );
}

/** Opens the demo's user where there is one, or nobody else. Otherwise opens a real user, to read rather than to try. */
function FirstUser({ apiKey }: { apiKey: Key }) {
  const users = useUsers(apiKey);
  const names = users.isFetching ? undefined : users.data;
  useEffect(() => {
    if (!names) return;
    const user = names.includes(DEMO_USER) ? DEMO_USER : (names[0] ?? DEMO_USER);
    go({ user, view: route.get().view ?? (user === DEMO_USER ? "try" : "memories") }, "replaceState");
  }, [names]);
  return <Loaded query={users}>{() => null}</Loaded>;
}
