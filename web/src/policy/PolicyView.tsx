import { useSession } from "../shell/session";
import { PolicyCard } from "./PolicyCard";

export function PolicyView() {
  const { user, canAdminister, canManage } = useSession();
  return (
    <>
      <PolicyCard title="All users" about="This holds for everyone." editable={canAdminister} />
      <PolicyCard title={`Only the user “${user}”`} about="This holds as well." user={user} editable={canManage} />
    </>
  );
}
