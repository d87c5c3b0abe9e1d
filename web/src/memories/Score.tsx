import type { MemoryHit } from "scrubjay";
import { percent, words } from "../format";
import { colourOf } from "../ui/palette";

type Scored = Pick<MemoryHit, "score" | "explain">;

const NAMED_AT_ONCE = 3;

/** The signals behind some hits, weightiest first, so that each can have one colour in every row. */
export function signalsOf(hits: Scored[]) {
  const weight = (signal: string) => hits.reduce((sum, hit) => sum + (hit.explain?.[signal] ?? 0), 0);
  return [...new Set(hits.flatMap((hit) => Object.keys(hit.explain ?? {})))].sort((a, b) => weight(b) - weight(a));
}

/** A bar as long as the score, and each signal's share of it. One that lowered the score has a negative share. */
export function Score({ hit: { score, explain }, signals }: { hit: Scored; signals: string[] }) {
  const shares = Object.entries(explain ?? {})
    .map(([signal, part]) => ({ signal, share: part / score, background: colourOf(signal, signals) }))
    .filter(({ share }) => Math.abs(share) >= 0.005)
    .sort((a, b) => b.share - a.share);
  const keys = shares.map(({ signal, share, background }) => (
    <span key={signal} class="key">
      <i style={{ background }} />
      {words(signal)} {percent(share)}
    </span>
  ));
  return (
    <details class="score">
      <summary class="meta">
        <strong title="Score">{score.toFixed(2)}</strong>
        <span class="bar">
          <span style={{ width: percent(score) }}>
            {shares.map(({ signal, share, background }) => (
              <i key={signal} style={{ background, flexGrow: Math.max(share, 0) }} />
            ))}
          </span>
        </span>
        {keys.slice(0, NAMED_AT_ONCE)}
        {keys.length > NAMED_AT_ONCE && <span class="more">{keys.length - NAMED_AT_ONCE} more</span>}
      </summary>
      <div class="meta">{keys.slice(NAMED_AT_ONCE)}</div>
    </details>
  );
}
