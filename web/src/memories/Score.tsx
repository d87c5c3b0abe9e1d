import type { Scored } from "../api/types";
import { percent, words } from "../format";
import { colourOf } from "../ui/palette";

/** A bar as long as the score, split by each signal's share. `signals` gives them the same colour in every row. */
export function Score({ hit, signals }: { hit: Scored; signals: string[] }) {
  const raising = Object.entries(hit.explain ?? {}).filter(([, value]) => value > 0);
  const total = raising.reduce((sum, [, value]) => sum + value, 0);
  const shares = raising
    .map(([signal, value]) => ({ signal, share: value / total, background: colourOf(signal, signals) }))
    .filter(({ share }) => share >= 0.005)
    .sort((a, b) => b.share - a.share);
  return (
    <div class="meta score">
      <strong title="Score">{hit.score.toFixed(2)}</strong>
      <span class="bar">
        {shares.map(({ signal, share, background }) => (
          <i key={signal} style={{ background, width: `${share * hit.score * 100}%` }} />
        ))}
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
