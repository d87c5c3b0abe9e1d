"""Scrubjay as a LangGraph graph's store: a node saves a note, or finds those that bear on a question.

    pip install '.[langgraph]'
    python examples/langgraph_store.py ana

It needs a running Scrubjay. Type notes such as `pet: I have a cat called Miso`, and questions that end in `?`.
"""

import sys
from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from scrubjay.integrations.langgraph import ScrubjayStore


class State(TypedDict):
    user_id: str
    text: str


def notes(state: State, runtime: Runtime) -> dict:
    namespace = ("notes", state["user_id"])
    if state["text"].endswith("?"):
        found = runtime.store.search(namespace, query=state["text"], limit=1)
        return {"text": found[0].value["note"] if found else "No note says."}
    key, _, note = state["text"].partition(": ")
    runtime.store.put(namespace, key, {"note": note})
    return {"text": "Saved."}


graph = StateGraph(State).add_node(notes).add_edge(START, "notes").compile(store=ScrubjayStore(user_at=1))

if __name__ == "__main__":
    for line in filter(str.strip, sys.stdin):
        print(graph.invoke({"user_id": sys.argv[1], "text": line.strip()})["text"], flush=True)
