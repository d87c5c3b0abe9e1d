import { useEffect } from "preact/hooks";
import type { Key } from "scrubjay";
import { useRead } from "../api/queries";
import { useStore } from "../store";
import { Loaded } from "../ui/states";
import { ToastLayer } from "../ui/Toast";
import { apiKey } from "./key";
import { go, route, toView } from "./route";
import { SignIn } from "./SignIn";
import { Session, sessionOf, usersOf } from "./session";
import { useUsers } from "./UserPicker";
import { Workspace } from "./Workspace";

const DEMO_USER = "demo";

export function App() {
  const key = useStore(apiKey);
  return (
    <>
      {key ? <SignedIn key={key} /> : <SignIn />}
      <ToastLayer />
    </>
  );
}

function SignedIn() {
  const { user } = useStore(route);
  const self = useRead("GET /keys/self", {}, { staleTime: "static" });
  return (
    <Loaded query={self}>
      {(key) =>
        // The address may be from someone else's key.
        user && (usersOf(key)?.includes(user) ?? true) ? (
          <Session.Provider value={sessionOf(key, user)}>
            <Workspace />
          </Session.Provider>
        ) : (
          <FirstUser apiKey={key} />
        )
      }
    </Loaded>
  );
}

/** Opens the key's own user, else the demo's where there is one or nobody else. A real user opens to be read. */
function FirstUser({ apiKey }: { apiKey: Key }) {
  const users = useUsers(apiKey);
  const names = users.isFetching ? undefined : users.data;
  useEffect(() => {
    if (!names) return;
    const user = apiKey.user_id ?? (names.includes(DEMO_USER) ? DEMO_USER : (names[0] ?? DEMO_USER));
    go({ ...toView(route.get().view ?? (user === DEMO_USER ? "try" : "memories")), user }, "replaceState");
  }, [names, apiKey]);
  return <Loaded query={users}>{() => null}</Loaded>;
}
