import { colourOf } from "../ui/palette";
import type { Model } from "./model";
import { CONFLICT_COLOUR } from "./Painter";

export function Legend({ model: { sources, links } }: { model: Model }) {
  const has = (type: string) => links.some((line) => line.type === type);
  return (
    <footer class="meta legend">
      {["memory", "entity", "contact", "cluster", ...(has("supersedes") ? ["supersedes"] : [])].map((shape) => (
        <span key={shape} class="key">
          <i class={`${shape}-shape`} /> {shape}
        </span>
      ))}
      {has("contradicts") && (
        <span class="key">
          <i class="line-shape" style={{ background: CONFLICT_COLOUR }} /> contradicts
        </span>
      )}
      <div class="meta sources">
        Size is importance, width is strength, colour is source:
        {sources.map((source) => (
          <span key={source} class="key">
            <i style={{ background: colourOf(source, sources) }} /> {source}
          </span>
        ))}
      </div>
    </footer>
  );
}
