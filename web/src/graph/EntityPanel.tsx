import { X } from "lucide-preact";
import type { EntityFile, NamedEdge } from "scrubjay";
import { usePages } from "../api/queries";
import { count, words } from "../format";
import { MemoryLink, MemoryMeta } from "../memories/parts";
import { go, href } from "../shell/route";
import { useSession } from "../shell/session";
import { Badge } from "../ui/Badge";
import { IconButton } from "../ui/controls";
import { Loaded, ShowMore } from "../ui/states";

const PAGE = 50;

export function EntityPanel({ id }: { id: string }) {
  const { scopes } = useSession();
  const file = usePages(
    "GET /entities/{entity_id}",
    (page) => ({ path: { entity_id: id }, query: { ...scopes, limit: PAGE, page } }),
    ({ memory_count, relation_count }, page) => page * PAGE < Math.max(memory_count, relation_count),
  );
  const entity = file.data?.[0];
  return (
    <aside class="card pane" aria-label="Entity">
      <header class="row">
        <h2 class="grow">{entity?.name ?? "Entity"}</h2>
        {entity && <Badge tone="blue">{entity.type}</Badge>}
        <IconButton Icon={X} label="Close" onClick={() => go({ node: undefined })} />
      </header>
      <Loaded query={file}>
        {(pages) => (
          <File
            {...pages[0]}
            relations={pages.flatMap((page) => page.relations)}
            memories={pages.flatMap((page) => page.memories)}
          />
        )}
      </Loaded>
      <ShowMore list={file} />
    </aside>
  );
}

const partOf = (shown: unknown[], total: number, noun: string) =>
  `${shown.length < total ? `The latest ${shown.length} of ` : ""}${count(total, noun)}`;

function File({ aliases, relations, relation_count, memories, memory_count }: EntityFile) {
  return (
    <div class="scroll padded stack grow">
      {aliases.length > 0 && <p class="muted">Also called {aliases.join(", ")}</p>}
      {relations.length > 0 && (
        <section class="stack tight" aria-label="Relations">
          <h3>{partOf(relations, relation_count, "relation")}</h3>
          {relations.map((relation, index) => (
            <Relation key={index} {...relation} />
          ))}
        </section>
      )}
      <section class="stack tight" aria-label="Memories">
        <h3>{partOf(memories, memory_count, "memory")}</h3>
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

function Relation({ source, source_name, type, target, target_name, evidence, evidence_memory_id, via }: NamedEdge) {
  return (
    <div>
      <p>
        <a href={href({ node: source })}>{source_name}</a> <em>{words(type)}</em>{" "}
        <a href={href({ node: target })}>{target_name}</a> {via.length > 0 && <Badge>inferred</Badge>}
      </p>
      <p class="meta">
        {evidence_memory_id ? (
          <a class="evidence" dir="auto" href={href({ memory: evidence_memory_id })}>
            “{evidence}”
          </a>
        ) : (
          "Added by hand"
        )}
        {via.slice(1).map((memory) => (
          <a key={memory} href={href({ memory })}>
            and another memory
          </a>
        ))}
      </p>
    </div>
  );
}
