import type { ComponentChildren } from "preact";
import type { Memory } from "../api/types";
import { Importance } from "./Importance";
import { MemoryActions } from "./MemoryActions";
import { MemoryLink, MemoryMeta } from "./parts";

export function MemoryRow({ memory, children }: { memory: Memory; children?: ComponentChildren }) {
  return (
    <li class="memory">
      <div class="grow">
        <MemoryLink memory={memory} />
        <MemoryMeta memory={memory} />
        {children}
      </div>
      <Importance memory={memory} />
      <MemoryActions memory={memory} />
    </li>
  );
}
