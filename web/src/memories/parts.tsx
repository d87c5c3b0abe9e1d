import type { Memory } from "scrubjay";
import { day } from "../format";
import { href, NO_DRAWER } from "../shell/route";
import { Badge, type Tone } from "../ui/Badge";

const STANDING_TONES: Record<string, Tone> = { confirmed: "green", conflicted: "amber", unverified: "amber" };

export function MemoryLink({ memory }: { memory: Memory }) {
  return (
    <a class={`fact ${memory.status}`} dir="auto" href={href({ ...NO_DRAWER, memory: memory.id })}>
      {memory.fact}
    </a>
  );
}

export function MemoryMeta({ memory }: { memory: Memory }) {
  const { status, standing, scope, agent_id, expires_at } = memory;
  const heardBy = agent_id && scope !== "agent" && `agent ${agent_id}`;
  const until = status === "active" && expires_at && `until ${day(expires_at)}`;
  return (
    <div class="meta">
      {status !== "active" && <Badge tone="violet">{status}</Badge>}
      {status === "active" && standing !== "stated" && <Badge tone={STANDING_TONES[standing]}>{standing}</Badge>}
      {scope !== "user" && (
        <Badge tone="blue">
          only {scope} {scope === "agent" ? agent_id : memory.run_id}
        </Badge>
      )}
      {memory.project && <Badge tone="blue">project {memory.project}</Badge>}
      {memory.key && <Badge tone="blue">key {memory.key}</Badge>}
      {memory.tags.map((tag) => (
        <Badge key={tag}>{tag}</Badge>
      ))}
      <span>{[memory.speaker, heardBy, memory.source, day(memory.valid_from), until].filter(Boolean).join(" · ")}</span>
    </div>
  );
}
