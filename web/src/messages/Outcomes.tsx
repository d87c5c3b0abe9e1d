import type { Message, Result } from "scrubjay";
import { useRead } from "../api/queries";
import { count, words } from "../format";
import { MemoryLink } from "../memories/parts";
import { useSession } from "../shell/session";
import { Badge, type Tone } from "../ui/Badge";
import { RetryButton } from "./RetryButton";

const OUTCOMES: Record<Result["outcome"], [string, Tone]> = {
  new: ["New", "green"],
  related: ["New", "green"],
  duplicate: ["Merged", "blue"],
  supersedes: ["Supersedes", "violet"],
  historical: ["History", "grey"],
  contradicts: ["Conflicts", "amber"],
  retracted: ["Ends", "red"],
};

/** What became of a message. */
export function Outcomes({ message }: { message: Message }) {
  const { canWrite } = useSession();
  const { status, results, role, user_id, conversation_id } = message;
  if (status === "pending") return <p class="muted small">Stored, and still being processed</p>;
  if (status === "failed") {
    return (
      <div class="notice red row">
        <span class="grow">This could not be read: {message.error}</span>
        {canWrite && <RetryButton only={{ user_id, conversation_id }}>Retry</RetryButton>}
      </div>
    );
  }
  const withheld = Object.entries(message.withheld);
  return (
    <>
      {results?.map((result, index) => (
        <Outcome key={index} result={result} message={message} />
      ))}
      {withheld.map(([reason, amount]) => (
        <div key={reason} class="outcome">
          <Badge tone="amber">Withheld</Badge> {count(amount, "sentence")}: {words(reason)}
        </div>
      ))}
      {role === "user" && !results?.length && withheld.length === 0 && (
        <p class="muted small">No memory comes from this. It is still searchable.</p>
      )}
    </>
  );
}

function Outcome({ result: { outcome, memory }, message }: { result: Result; message: Message }) {
  const [first] = memory.sources;
  // A message that is read again repeats itself.
  const saidFirst = first?.message_id === message.id && first.conversation_id === message.conversation_id;
  const [label, tone] = OUTCOMES[outcome === "duplicate" && saidFirst ? "new" : outcome];
  const history = useRead(
    "GET /memories/{memory_id}/history",
    { path: { memory_id: memory.id }, query: useSession().scopes },
    { enabled: outcome === "supersedes" },
  );
  const replaced = history.data?.versions.filter((old) => old.superseded_by === memory.id) ?? [];
  return (
    <div class="outcome">
      <Badge tone={tone}>{label}</Badge>
      <div>
        {[memory, ...replaced].map((each) => (
          <MemoryLink key={each.id} memory={each} />
        ))}
      </div>
    </div>
  );
}
