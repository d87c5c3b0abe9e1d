import { useRead } from "../api/queries";
import { count, shorten, words } from "../format";
import { href } from "../shell/route";
import { useSession } from "../shell/session";
import type { Dot, Line } from "./model";

export function Tooltip({ about, x, y }: { about: Dot | Line; x: number; y: number }) {
  // It opens towards the middle of the window, where there is room.
  const translate = [x > innerWidth / 2, y > innerHeight / 2].map((back) => (back ? "calc(-100% - 12px)" : "12px"));
  return (
    <div class="tooltip" role="tooltip" style={{ left: `${x}px`, top: `${y}px`, translate: translate.join(" ") }}>
      {"kind" in about ? <AboutDot dot={about} /> : <AboutLine line={about} />}
    </div>
  );
}

function AboutDot({ dot }: { dot: Dot }) {
  const facts = [
    dot.superseded ? "superseded" : (dot.type ?? dot.kind),
    dot.source,
    `importance ${dot.importance.toFixed(2)}`,
  ];
  return (
    <>
      <strong>{shorten(dot.label, 300)}</strong>
      <p class="meta">{[...facts, count(dot.neighbours.size, "connection")].filter(Boolean).join(" · ")}</p>
    </>
  );
}

export function AboutLine({ line }: { line: Line }) {
  const id = line.evidence_memory_id ?? "";
  const evidence = useRead(
    "GET /memories/{memory_id}",
    { path: { memory_id: id }, query: useSession().scopes },
    { enabled: id !== "" },
  ).data;
  return (
    <>
      <p>
        {shorten(line.source.label, 60)} <em>{words(line.type)}</em> {shorten(line.target.label, 60)}
      </p>
      {evidence && (
        <blockquote>
          <a href={href({ memory: id })}>{shorten(evidence.fact, 300)}</a>
        </blockquote>
      )}
      <p class="meta">{[line.role, `strength ${line.strength.toFixed(2)}`].filter(Boolean).join(" · ")}</p>
    </>
  );
}
