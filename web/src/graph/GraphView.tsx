import { Waypoints } from "lucide-preact";
import { useMemo, useRef } from "preact/hooks";
import { useGet } from "../api/queries";
import type { Graph } from "../api/types";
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
  const latest = useGet<Graph>("/graph", asker);
  // An entity's neighbourhood may reach back before the latest memories.
  const around = useGet<Graph>("/graph", { ...asker, around: node }, { enabled: Boolean(node) });
  const known = new Set(latest.data?.nodes.map(({ id }) => id));
  const expansion = around.data?.nodes.some(({ id }) => !known.has(id)) ? around.data : undefined;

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
            <Empty Icon={Waypoints} title="There is nothing to draw yet">
              <p>
                The graph grows from memories. <a href={href(toView("try"))}>Send a message, or play the demo chat.</a>
              </p>
            </Empty>
          </section>
        ) : (
          <div class="panes">
            <section class="card pane" aria-label="Graph">
              <Canvas model={loaded} selected={node} onSelect={select} />
              <Legend model={loaded} />
            </section>
            {node ? <EntityPanel id={node} /> : <Entities />}
          </div>
        )
      }
    </Loaded>
  );
}
