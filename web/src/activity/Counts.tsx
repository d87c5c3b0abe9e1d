import { useRead } from "../api/queries";
import { useSession } from "../shell/session";
import { Loaded } from "../ui/states";

/** One user's, or those of every user that the key reaches. */
export function Counts({ user }: { user?: string }) {
  const stats = useRead("GET /stats", { query: { ...useSession().scopes, user_id: user } }, { refetchInterval: 2000 });
  return (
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
  );
}

function Tile({ label, amount, note, alarming }: { label: string; amount: number; note: string; alarming?: boolean }) {
  return (
    <section class="card tile" aria-label={label}>
      <h3>{label}</h3>
      <strong class={alarming && amount ? "alarming" : undefined}>{amount.toLocaleString()}</strong>
      <p class="muted small">{note}</p>
    </section>
  );
}
