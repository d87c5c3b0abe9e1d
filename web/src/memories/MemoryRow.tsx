import type { ComponentChildren } from "preact";
import type { Memory } from "scrubjay";
import { useSession } from "../shell/session";
import { Importance } from "./Importance";
import { MemoryActions } from "./MemoryActions";
import { MemoryLink, MemoryMeta } from "./parts";

export function MemoriesHeader({ title }: { title: string }) {
  return (
    <header class="memory">
      <h2 class="grow">{title}</h2>
      <span class="importance wide-only">Importance</span>
      {useSession().canWrite && <span class="actions wide-only" />}
    </header>
  );
}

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
