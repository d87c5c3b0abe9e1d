import type { ComponentChildren } from "preact";

export type Tone = "grey" | "blue" | "green" | "amber" | "red" | "violet";

export function Badge({ tone = "grey", children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}
