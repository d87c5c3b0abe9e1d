import type { Edge, Graph, Node as GraphNode } from "scrubjay";

export interface Dot extends GraphNode {
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
  neighbours: Set<Dot>;
}

export interface Line extends Omit<Edge, "source" | "target"> {
  source: Dot;
  target: Dot;
}

export interface Model {
  /** Those that most deserve a label come first. */
  nodes: Dot[];
  links: Line[];
  clusters: Dot[][];
  sources: string[];
}

export const EMPTY: Model = { nodes: [], links: [], clusters: [], sources: [] };

export const lineKey = ({ source, target, type }: Line) => `${source.id} ${target.id} ${type}`;

const prominence = (dot: Dot) => (dot.kind === "memory" ? 0 : 2) + dot.importance + dot.neighbours.size / 4;

/** The `index`th seed of a sunflower, with room for `before` nodes nearer the middle. */
function spiral(index: number, before: number, spacing: number) {
  const [angle, distance] = [index * Math.PI * (3 - Math.sqrt(5)), spacing * Math.sqrt(before)];
  return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
}

/** Starts each group at its own spot, and a lone node by a neighbour: forces cannot undo a tangled start. */
function seed(groups: Dot[][]) {
  let before = 0;
  for (const [index, members] of groups.entries()) {
    const anchor = members.flatMap((dot) => [...dot.neighbours]).find((dot) => dot.x !== undefined);
    const centre = (members.length === 1 && anchor) || spiral(index, index && before + members.length, 40);
    for (const [place, dot] of members.entries()) {
      const offset = spiral(index + place, place + 1, 12);
      dot.x ??= centre.x + offset.x;
      dot.y ??= centre.y + offset.y;
    }
    before += members.length;
  }
}

/** Joins graphs into one. A node that was in `before` is the same object, so it keeps its place in the layout. */
export function modelOf(graphs: Graph[], before: Model): Model {
  const placed = new Map(before.nodes.map((dot) => [dot.id, dot]));
  const dots = new Map<string, Dot>();
  for (const node of graphs.flatMap((graph) => graph.nodes)) {
    if (dots.has(node.id)) continue;
    const radius = (node.kind === "memory" ? 2.5 : 4.5) + 6 * node.importance ** 2;
    dots.set(node.id, Object.assign(placed.get(node.id) ?? ({} as Dot), node, { radius, neighbours: new Set<Dot>() }));
  }

  const lines = new Map<string, Line>();
  for (const edge of graphs.flatMap((graph) => graph.edges)) {
    const [source, target] = [dots.get(edge.source), dots.get(edge.target)];
    if (!source || !target) continue;
    const line = { ...edge, source, target };
    lines.set(lineKey(line), line);
    source.neighbours.add(target);
    target.neighbours.add(source);
  }

  const nodes = [...dots.values()].sort((a, b) => prominence(b) - prominence(a));
  const clusters = Map.groupBy(nodes, (dot) => dot.cluster);
  const loose = clusters.get(null) ?? [];
  clusters.delete(null);
  seed([...clusters.values(), ...loose.map((dot) => [dot])]);
  return {
    nodes,
    links: [...lines.values()],
    clusters: [...clusters.values()].filter((members) => members.length > 1),
    sources: [...new Set(nodes.flatMap((dot) => dot.source ?? []))].sort(),
  };
}
