import { forceCollide, forceLink, forceManyBody, forceX, forceY } from "d3-force";
import ForceGraph from "force-graph";
import type { Dot, Line } from "./model";
import type { Painter } from "./Painter";

export type Layout = ForceGraph<Dot, Line>;

const CLUSTER_PULL = 0.04;

function gather(clusters: Dot[][], alpha: number) {
  for (const members of clusters) {
    const x = members.reduce((sum, dot) => sum + dot.x, 0) / members.length;
    const y = members.reduce((sum, dot) => sum + dot.y, 0) / members.length;
    for (const dot of members) {
      dot.vx += (x - dot.x) * CLUSTER_PULL * alpha;
      dot.vy += (y - dot.y) * CLUSTER_PULL * alpha;
    }
  }
}

/** A node with many neighbours needs a wider ring for them. */
const lineLength = ({ source, target }: Line) =>
  36 + 9 * Math.sqrt(Math.max(source.neighbours.size, target.neighbours.size));

export function createLayout(element: HTMLElement, painter: Painter): Layout {
  return (
    new ForceGraph<Dot, Line>(element)
      // The library's own tooltips are HTML, so they get no text.
      .nodeLabel(() => "")
      .linkLabel(() => "")
      .nodeRelSize(1)
      .nodeVal((dot) => (dot.radius + 1) ** 2)
      .nodeCanvasObject(painter.dot)
      // Wide enough for a finger.
      .linkHoverPrecision(matchMedia("(pointer: coarse)").matches ? 20 : 6)
      .linkColor(painter.lineColour)
      .linkWidth((line) => 0.7 + 1.8 * line.strength ** 2)
      .linkLineDash((line) => (line.type === "supersedes" ? [3, 3] : null))
      .linkDirectionalArrowLength((line) => (line.source.kind === "memory" ? 0 : 6))
      .linkDirectionalArrowRelPos(1)
      .onRenderFramePre(painter.clusters)
      .onRenderFramePost(painter.labels)
      .d3Force(
        "link",
        forceLink<Dot, Line>()
          .id((dot) => dot.id)
          .distance(lineLength),
      )
      .d3Force(
        "charge",
        forceManyBody<Dot>().strength((dot) => (dot.kind === "memory" ? -70 : -170 - 10 * dot.neighbours.size)),
      )
      .d3Force(
        "collide",
        forceCollide<Dot>((dot) => dot.radius + 4),
      )
      .d3Force("x", forceX<Dot>().strength(0.06))
      .d3Force("y", forceY<Dot>().strength(0.08))
      .d3Force("cluster", (alpha) => gather(painter.model.clusters, alpha))
      .d3AlphaDecay(0.04)
      .d3AlphaMin(0.005)
      // By default a slow machine stops the layout before it has settled.
      .cooldownTime(Number.POSITIVE_INFINITY)
      .minZoom(0.1)
      .maxZoom(8)
  );
}

/** Brings the nodes into view, with room for labels, and without blowing up a small graph. */
export function frame(layout: Layout, dots: Dot[], milliseconds = 0) {
  const wanted = new Set(dots);
  // There is no box if none of them is drawn, as just after they were deleted.
  const box: ReturnType<Layout["getGraphBbox"]> | null = layout.getGraphBbox((dot) => wanted.has(dot));
  if (!box) return;
  const { x, y } = box;
  const zoom = Math.min(1.8, (layout.width() * 0.86) / (x[1] - x[0]), (layout.height() * 0.86) / (y[1] - y[0]));
  layout.centerAt((x[0] + x[1]) / 2, (y[0] + y[1]) / 2, milliseconds).zoom(zoom, milliseconds);
}
