import { usersOf, useSession } from "../shell/session";
import { Counts } from "./Counts";
import { FailedMessages } from "./FailedMessages";
import { Health } from "./Health";
import { Jobs } from "./Jobs";
import { Train } from "./Train";
import { EraseUser, Export } from "./UserData";

export function ActivityView() {
  const { key, user, canWrite, canExport, canManage } = useSession();
  const reached = usersOf(key)?.length;
  const everyone = reached ? "This key's users" : "All users";
  return (
    <>
      <Health />
      {reached !== 1 && (
        <section class="part" aria-label={everyone}>
          <h2>{everyone}</h2>
          <Counts />
        </section>
      )}
      <FailedMessages />
      <Jobs />
      <section class="part" aria-label="This user">
        <h2>Only the user “{user}”</h2>
        <Counts user={user} />
        {(canWrite || canExport) && (
          <ul class="card rows tasks">
            {canWrite && <Train />}
            {canExport && <Export />}
            {canManage && <EraseUser />}
          </ul>
        )}
      </section>
    </>
  );
}
