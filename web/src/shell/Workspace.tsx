import { Activity, BookOpen, Layers, LogOut, MessageSquare, SunMoon, Waypoints } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { ActivityView } from "../activity/ActivityView";
import { GraphView } from "../graph/GraphView";
import { MemoriesView } from "../memories/MemoriesView";
import { MemoryDrawer } from "../memories/MemoryDrawer";
import { useStore } from "../store";
import { TryView } from "../try/TryView";
import { Badge } from "../ui/Badge";
import { signOut } from "./key";
import { href, route, toView } from "./route";
import { useSession } from "./session";
import { switchTheme } from "./theme";
import { UserPicker } from "./UserPicker";

const VIEWS = [
  {
    id: "try",
    title: "Try it",
    Icon: MessageSquare,
    View: TryView,
    about: "Say something, and see what is remembered.",
  },
  { id: "memories", title: "Memories", Icon: Layers, View: MemoriesView, about: "What is known, and who said it." },
  { id: "graph", title: "Graph", Icon: Waypoints, View: GraphView, about: "How people, places and memories connect." },
  { id: "activity", title: "Activity", Icon: Activity, View: ActivityView, about: "Processing, training and data." },
] as const;

export function Workspace() {
  const { view, memory } = useStore(route);
  const { key, canWrite } = useSession();
  const current = VIEWS.find(({ id }) => id === view) ?? VIEWS[0];
  useEffect(() => {
    document.title = `${current.title} · Scrubjay`;
    scrollTo(0, 0);
  }, [current]);

  return (
    <div class="workspace">
      <header class="sidebar">
        <div class="brand">
          <img src="static/icon.svg" alt="" width="28" height="28" />
          <span class="wide-only">Scrubjay</span>
        </div>
        <UserPicker />
        <nav aria-label="Views">
          {VIEWS.map(({ id, title, Icon }) => (
            <a key={id} href={href(toView(id))} aria-current={id === current.id ? "page" : undefined}>
              <Icon />
              {title}
            </a>
          ))}
        </nav>
        <div class="menu">
          <a href="docs" target="_blank" rel="noreferrer" aria-label="API reference">
            <BookOpen />
            <span class="wide-only">API reference</span>
          </a>
          <button type="button" aria-label="Switch theme" onClick={switchTheme}>
            <SunMoon />
            <span class="wide-only">Switch theme</span>
          </button>
          <button type="button" aria-label="Sign out" onClick={() => signOut()}>
            <LogOut />
            <span class="wide-only">Sign out</span>
          </button>
        </div>
      </header>
      <main key={current.id} class={`view ${current.id}-view`}>
        <header class="row">
          <div class="grow">
            <h1>{current.title}</h1>
            <p class="muted">{current.about}</p>
          </div>
          {key.agent_id && <Badge>as agent {key.agent_id}</Badge>}
          {!canWrite && <Badge>read-only</Badge>}
        </header>
        <current.View />
      </main>
      {memory && <MemoryDrawer id={memory} />}
    </div>
  );
}
