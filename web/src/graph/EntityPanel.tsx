import { X } from "lucide-preact";
import { path } from "../api/http";
import { useGet } from "../api/queries";
import type { EntityFile } from "../api/types";
import { count, words } from "../format";
import { MemoryLink, MemoryMeta } from "../memories/parts";
import { go, href } from "../shell/route";
import { useSession } from "../shell/session";
import { Badge } from "../ui/Badge";
import { IconButton } from "../ui/controls";
import { Loaded } from "../ui/states";

export function EntityPanel({ id }: { id: string }) {
  const file = useGet<EntityFile>(path`/entities/${id}`, useSession().scopes);
  return (
    <aside class="card pane" aria-label="Entity">
      <header class="row">
        <h2 class="grow">{file.data?.name ?? "Entity"}</h2>
        {file.data && <Badge tone="blue">{file.data.type}</Badge>}
        <IconButton Icon={X} label="Close" onClick={() => go({ node: undefined })} />
      </header>
      <Loaded query={file}>{(loaded) => <File {...loaded} />}</Loaded>
    </aside>
  );
}

function File({ aliases, relations, memories, memory_count }: EntityFile) {
  return (
    <div class="scroll padded stack">
      {aliases.length > 0 && <p class="muted">Also called {aliases.join(", ")}</p>}
      {relations.length > 0 && (
        <section class="stack tight">
          <h3>Relations</h3>
          {relations.map((relation, index) => (
            <p key={index} title={relation.evidence ?? undefined}>
              <a href={href({ node: relation.source })}>{relation.source_name}</a> <em>{words(relation.type)}</em>{" "}
              <a href={href({ node: relation.target })}>{relation.target_name}</a>{" "}
              {relation.inferred && <Badge>inferred</Badge>}
            </p>
          ))}
        </section>
      )}
      <section class="stack tight">
        <h3>
          {memories.length < memory_count && `The latest ${memories.length} of `}
          {count(memory_count, "memory")}
        </h3>
        {memories.map((memory) => (
          <div key={memory.id}>
            <MemoryLink memory={memory} />
            <MemoryMeta memory={memory} />
          </div>
        ))}
      </section>
    </div>
  );
}
