import type { Memory, Message } from "../api/types";
import { day, moment } from "../format";
import { href } from "../shell/route";
import { Badge, type Tone } from "../ui/Badge";

const STANDING_TONES: Record<string, Tone> = { confirmed: "green", conflicted: "amber", unverified: "amber" };

export function MemoryLink({ memory }: { memory: Memory }) {
  return (
    <a class={`fact ${memory.status}`} dir="auto" href={href({ memory: memory.id })}>
      {memory.fact}
    </a>
  );
}

export function MemoryMeta({ memory }: { memory: Memory }) {
  const { status, standing, scope } = memory;
  return (
    <div class="meta">
      {status !== "active" && <Badge tone="violet">{status}</Badge>}
      {status === "active" && standing !== "stated" && <Badge tone={STANDING_TONES[standing]}>{standing}</Badge>}
      {scope !== "user" && (
        <Badge tone="blue">
          {scope} {scope === "agent" ? memory.agent_id : memory.run_id}
        </Badge>
      )}
      {memory.project && <Badge tone="blue">project {memory.project}</Badge>}
      {memory.tags.map((tag) => (
        <Badge key={tag}>{tag}</Badge>
      ))}
      <span>{[memory.speaker, memory.source, day(memory.valid_from)].filter(Boolean).join(" · ")}</span>
    </div>
  );
}

export function Byline({ message }: { message: Message }) {
  const parts = [message.name ?? message.role, moment(message.timestamp), message.project, message.conversation_id];
  return <span>{parts.filter(Boolean).join(" · ")}</span>;
}
