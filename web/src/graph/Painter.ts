import { polygonHull } from "d3-polygon";
import { shorten, words } from "../format";
import { colourOf } from "../ui/palette";
import { type Dot, EMPTY, type Line } from "./model";

type Pen = CanvasRenderingContext2D;
type Box = [left: number, top: number, right: number, bottom: number];

const INKS = {
  light: { text: "#172033", muted: "#59657c", paper: "#ffffff", line: "96 110 138", hull: "#2563d90f" },
  dark: { text: "#e9edf5", muted: "#9aa6bd", paper: "#151a24", line: "150 164 190", hull: "#7aa7ff12" },
};
export const CONFLICT_COLOUR = "#ef4444";
const MOST_LABELS = 70;
/** Below this zoom, only entities and the neighbours of the node in focus are named. */
const MEMORY_LABEL_ZOOM = 1.1;

/** Draws the graph. Lengths are in graph units, so one that is divided by `zoom` is constant on screen. */
export class Painter {
  model = EMPTY;
  theme: keyof typeof INKS = "light";
  /** A node that stands out with its neighbours. */
  focus?: Dot;

  private lit = (dot: Dot) => !this.focus || dot === this.focus || this.focus.neighbours.has(dot);
  private inFocus = (line: Line) => line.source === this.focus || line.target === this.focus;

  lineColour = (line: Line) => {
    if (this.focus && !this.inFocus(line)) return `rgb(${INKS[this.theme].line} / 0.04)`;
    if (line.type === "contradicts") return CONFLICT_COLOUR;
    // A speaker's hundreds of edges would hide the rest.
    const opacity = line.type === "involves" ? 0.07 + 0.4 / Math.sqrt(line.target.neighbours.size) : 0.6;
    return `rgb(${INKS[this.theme].line} / ${this.focus ? opacity + 0.3 : opacity})`;
  };

  clusters = (pen: Pen) => {
    pen.fillStyle = INKS[this.theme].hull;
    for (const members of this.model.clusters) {
      pen.beginPath();
      for (const [x, y] of polygonHull(members.flatMap(halo)) ?? []) pen.lineTo(x, y);
      pen.fill();
    }
  };

  dot = (dot: Dot, pen: Pen) => {
    const colour = colourOf(dot.source ?? "", this.model.sources);
    const { text, paper } = INKS[this.theme];
    pen.globalAlpha = (this.lit(dot) ? 1 : 0.15) * (dot.superseded ? 0.4 : 1);
    pen.beginPath();
    if (dot.kind === "contact")
      pen.roundRect(dot.x - dot.radius, dot.y - dot.radius, 2 * dot.radius, 2 * dot.radius, 3);
    else pen.arc(dot.x, dot.y, dot.radius, 0, 2 * Math.PI);
    pen.fillStyle = dot.kind === "memory" ? colour : paper;
    pen.strokeStyle = dot === this.focus ? text : dot.kind === "memory" ? paper : colour;
    pen.lineWidth = dot.kind === "memory" ? 0.8 : 2;
    pen.fill();
    pen.stroke();
    pen.globalAlpha = 1;
  };

  /** Labels go on in order of prominence. None covers another, and only an entity's may cover a node. */
  labels = (pen: Pen, zoom: number) => {
    const { text, muted, paper } = INKS[this.theme];
    const toGraph = pen.getTransform().inverse();
    const from = toGraph.transformPoint({ x: 0, y: 0 });
    const to = toGraph.transformPoint({ x: pen.canvas.width, y: pen.canvas.height });
    const lit = this.model.nodes.filter(this.lit);
    const dots = lit.map(boxOf);
    const taken: Box[] = [];
    pen.lineJoin = "round";
    pen.textAlign = "center";
    pen.textBaseline = "top";
    pen.strokeStyle = paper;
    pen.lineWidth = 3.5 / zoom;

    /** Writes the label at the first of the heights that is free. */
    const write = (label: string, at: number, tops: number[], strong: boolean) => {
      if (taken.length >= MOST_LABELS || !tops.some((y) => overlap([at, y, at, y], [from.x, from.y, to.x, to.y])))
        return;
      pen.font = `${strong ? 600 : 400} ${(strong ? 12 : 11) / zoom}px "Inter Variable", sans-serif`;
      const half = pen.measureText(label).width / 2 + 4 / zoom;
      const x = Math.min(Math.max(at, from.x + half), to.x - half);
      const isFree = (place: Box, boxes: Box[]) => !boxes.some((other) => overlap(place, other));
      const box = tops
        .map((top): Box => [x - half, top, x + half, top + 15 / zoom])
        .find((place) => isFree(place, taken) && (strong || isFree(place, dots)));
      if (!box) return;
      taken.push(box);
      pen.fillStyle = strong ? text : muted;
      pen.strokeText(label, x, box[1]);
      pen.fillText(label, x, box[1]);
    };

    const close = this.focus || zoom >= MEMORY_LABEL_ZOOM;
    for (const dot of lit) {
      const named = dot.kind !== "memory";
      const belowAndAbove = [dot.y + dot.radius + 4 / zoom, dot.y - dot.radius - 16 / zoom];
      if (named || close) write(shorten(dot.label, 32), dot.x, belowAndAbove, named);
    }
    for (const { source, target, type } of this.model.links.filter(this.inFocus)) {
      if (type !== "involves") write(words(type), (source.x + target.x) / 2, [(source.y + target.y) / 2], false);
    }
  };
}

const boxOf = ({ x, y, radius }: Dot): Box => [x - radius, y - radius, x + radius, y + radius];
const overlap = (a: Box, b: Box) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

const COMPASS = Array.from({ length: 16 }, (_, step) => (step * Math.PI) / 8);

/** Points around a node, so that a hull of them has a margin and round corners. */
const halo = ({ x, y }: Dot) =>
  COMPASS.map((angle): [number, number] => [x + 18 * Math.cos(angle), y + 18 * Math.sin(angle)]);
