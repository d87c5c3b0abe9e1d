import type { Scored } from "../api/types";
import { percent, words } from "../format";
import { colourOf } from "../ui/palette";

/** The signals behind some hits, so that each can have one colour in every row. */
export const signalsOf = (hits: Scored[]) => [...new Set(hits.flatMap((hit) => Object.keys(hit.explain ?? {})))];

/** A bar as long as the score, and each signal's share of it. One that lowered the score has a negative share. */
export function Score({ hit: { score, explain }, signals }: { hit: Scored; signals: string[] }) {
  const shares = Object.entries(explain ?? {})
    .map(([signal, part]) => ({ signal, share: part / score, background: colourOf(signal, signals) }))
    .filter(({ share }) => Math.abs(share) >= 0.005)
    .sort((a, b) => b.share - a.share);
  return (
    <div class="meta score">
      <strong title="Score">{score.toFixed(2)}</strong>
      <span class="bar">
        <span style={{ width: percent(score) }}>
          {shares.map(({ signal, share, background }) => (
            <i key={signal} style={{ background, flexGrow: Math.max(share, 0) }} />
          ))}
        </span>
      </span>
      {shares.map(({ signal, share, background }) => (
        <span key={signal} class="key">
          <i style={{ background }} />
          {words(signal)} {percent(share)}
        </span>
      ))}
    </div>
  );
}
