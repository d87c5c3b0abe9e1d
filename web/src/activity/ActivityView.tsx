import { useGet } from "../api/queries";
import type { Stats } from "../api/types";
import { useSession } from "../shell/session";
import { Loaded } from "../ui/states";
import { FailedMessages } from "./FailedMessages";
import { Health } from "./Health";
import { Train } from "./Train";
import { EraseUser, Export } from "./UserData";

export function ActivityView() {
  const { asker, canWrite, canExport, canErase } = useSession();
  const stats = useGet<Stats>("/stats", asker, { refetchInterval: 2000 });
  const failed = stats.data?.messages.failed;
  return (
    <>
      <Loaded query={stats}>
        {({ messages, memories }) => (
          <div class="tiles">
            <Tile label="Backlog" amount={messages.pending} note="messages waiting" />
            <Tile label="Processed" amount={messages.done} note="messages" />
            <Tile label="Failed" amount={messages.failed} note="messages" alarming />
            <Tile
              label="Memories"
              amount={memories.active}
              note={`and ${memories.superseded.toLocaleString()} superseded, ${memories.archived.toLocaleString()} archived`}
            />
          </div>
        )}
      </Loaded>
      <Health />
      {failed ? <FailedMessages key={failed} /> : null}
      <section class="card" aria-label="Tasks">
        <ul class="rows tasks">
          {canWrite && <Train />}
          {canExport && <Export />}
          {canErase && <EraseUser />}
        </ul>
      </section>
    </>
  );
}

function Tile({ label, amount, note, alarming }: { label: string; amount: number; note: string; alarming?: boolean }) {
  return (
    <section class="card tile" aria-label={label}>
      <h2>{label}</h2>
      <strong class={alarming && amount ? "alarming" : undefined}>{amount.toLocaleString()}</strong>
      <p class="muted small">{note}</p>
    </section>
  );
}
