import { Waypoints } from "lucide-preact";
import { useMemo, useRef } from "preact/hooks";
import { useRead } from "../api/queries";
import { go, href, route, toView } from "../shell/route";
import { useSession } from "../shell/session";
import { useStore } from "../store";
import { Empty, Loaded } from "../ui/states";
import { Canvas } from "./Canvas";
import { Entities } from "./Entities";
import { EntityPanel } from "./EntityPanel";
import { Legend } from "./Legend";
import { type Dot, EMPTY, modelOf } from "./model";

function select(dot?: Dot) {
  if (dot?.kind === "memory") go({ memory: dot.id });
  else if (dot?.id !== route.get().node) go({ node: dot?.id });
}

export function GraphView() {
  const { asker } = useSession();
  const { node } = useStore(route);
  const latest = useRead("GET /graph", { query: asker });
  // An entity's neighbourhood may reach back before the latest memories.
  const around = useRead("GET /graph", { query: { ...asker, around: node } }, { enabled: Boolean(node) });
  const known = new Set(latest.data?.nodes.map(({ id }) => id));
  // After a failed refresh, what was added may hold a memory that has been deleted since.
  const expansion = !around.error && around.data?.nodes.some(({ id }) => !known.has(id)) ? around.data : undefined;

  const previous = useRef(EMPTY);
  const model = useMemo(
    () => latest.data && modelOf(expansion ? [latest.data, expansion] : [latest.data], previous.current),
    [latest.data, expansion],
  );
  previous.current = model ?? EMPTY;

  return (
    <Loaded query={{ ...latest, data: model }}>
      {(loaded) =>
        loaded.nodes.length === 0 ? (
          <section class="card">
            <Empty Icon={Waypoints} title="There is nothing to draw">
              <p>
                The graph shows current memories.{" "}
                <a href={href(toView("try"))}>Send a message, or play the demo chat.</a>
              </p>
            </Empty>
          </section>
        ) : (
          <div class="panes">
            <section class="card pane" aria-label="Graph">
              <Canvas model={loaded} selected={node} onSelect={select} />
              <Legend model={loaded} />
            </section>
            {node ? <EntityPanel key={node} id={node} /> : <Entities />}
          </div>
        )
      }
    </Loaded>
  );
}
