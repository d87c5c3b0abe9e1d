import { Maximize, X, ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { count } from "../format";
import { theme } from "../shell/theme";
import { useStore } from "../store";
import { IconButton } from "../ui/controls";
import { createLayout, frame, type Layout } from "./layout";
import { type Dot, type Line, lineKey, type Model } from "./model";
import { Painter } from "./Painter";
import { AboutLine, Tooltip } from "./Tooltip";

interface Props {
  model: Model;
  selected?: string;
  onSelect: (dot?: Dot) => void;
}

export function Canvas({ model, selected, onSelect }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const layout = useRef<Layout>(null);
  const [painter] = useState(() => new Painter());
  const [hoveredDot, setHoveredDot] = useState<Dot | null>(null);
  const [hoveredLine, setHoveredLine] = useState<Line | null>(null);
  const [tapped, setTapped] = useState<string>();
  const [pointer, setPointer] = useState<{ x: number; y: number }>();
  const [settled, setSettled] = useState(false);
  /** The view follows the layout until the reader pans or zooms. */
  const steered = useRef(false);
  const dark = useStore(theme) === "dark";
  const chosen = model.nodes.find((dot) => dot.id === selected);

  useLayoutEffect(() => {
    const host = element.current as HTMLElement;
    const created = createLayout(host, painter)
      .onNodeHover(setHoveredDot)
      .onLinkHover(setHoveredLine)
      .onNodeClick((dot) => onSelect(dot))
      .onLinkClick((line) => setTapped(lineKey(line)))
      .onBackgroundClick(() => {
        setTapped(undefined);
        onSelect();
      })
      .onEngineStop(() => setSettled(true));
    const resize = () => created.width(host.clientWidth).height(host.clientHeight);
    const observer = new ResizeObserver(resize);
    observer.observe(host);
    layout.current = resize();
    return () => {
      observer.disconnect();
      created._destructor();
    };
  }, [painter, onSelect]);

  useLayoutEffect(() => {
    const first = painter.model.nodes.length === 0;
    painter.model = model;
    layout.current?.warmupTicks(first ? 40 : 0).graphData(model);
    setSettled(false);
  }, [painter, model]);

  useEffect(() => {
    const current = layout.current as Layout;
    const follow = (milliseconds: number) =>
      steered.current || frame(current, chosen ? [chosen, ...chosen.neighbours] : painter.model.nodes, milliseconds);
    if (chosen) steered.current = false;
    current.onEngineTick(() => follow(0));
    follow(300);
  }, [painter, chosen]);

  useLayoutEffect(() => {
    painter.theme = dark ? "dark" : "light";
    painter.focus = hoveredDot ?? chosen;
    // Setting any drawing option wakes a canvas that has come to rest.
    layout.current?.nodeCanvasObject(painter.dot);
  }, [painter, dark, hoveredDot, chosen]);

  function steer() {
    steered.current = true;
  }

  function zoomBy(factor: number) {
    steer();
    layout.current?.zoom(layout.current.zoom() * factor, 200);
  }

  // Looked up anew, since what was pointed at may have been deleted.
  const lineAt = (key?: string | null) => (key ? model.links.find((line) => lineKey(line) === key) : undefined);
  const hovered = model.nodes.find((dot) => dot === hoveredDot) ?? lineAt(hoveredLine && lineKey(hoveredLine));
  const opened = lineAt(tapped);
  return (
    <div class="stage">
      <div
        ref={element}
        class="canvas"
        role="img"
        aria-label={`A graph of ${count(model.nodes.length, "node")} and ${count(model.links.length, "edge")}`}
        aria-busy={!settled}
        onWheelCapture={steer}
        onPointerDown={steer}
        onPointerMove={({ pointerType, clientX: x, clientY: y }) =>
          setPointer(pointerType === "touch" ? undefined : { x, y })
        }
        onPointerLeave={() => setPointer(undefined)}
      />
      <div class="zoom">
        <IconButton Icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(1.5)} />
        <IconButton Icon={ZoomOut} label="Zoom out" onClick={() => zoomBy(1 / 1.5)} />
        <IconButton Icon={Maximize} label="Fit" onClick={() => frame(layout.current as Layout, model.nodes, 300)} />
      </div>
      {opened && (
        <section class="card row edge" aria-label="Edge">
          <div class="grow stack tight">
            <AboutLine line={opened} />
          </div>
          <IconButton Icon={X} label="Close" onClick={() => setTapped(undefined)} />
        </section>
      )}
      {hovered && hovered !== opened && pointer && <Tooltip about={hovered} {...pointer} />}
    </div>
  );
}
