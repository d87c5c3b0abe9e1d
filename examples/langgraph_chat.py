"""A LangGraph agent with memory: one node recalls and answers, the next one remembers.

    pip install langgraph langchain-openai
    python examples/langgraph_chat.py ana

It needs a running Scrubjay, and `OPENAI_API_KEY`. `OPENAI_BASE_URL` and `OPENAI_MODEL` choose another model.
"""

import os
import sys
from uuid import uuid4

from langchain_core.messages import SystemMessage
from langchain_core.runnables import RunnableConfig
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from scrubjay import Client

model = ChatOpenAI(model=os.environ.get("OPENAI_MODEL", "gpt-4o-mini"))
memory = Client()


def answer(state: MessagesState, config: RunnableConfig) -> dict:
    user_id, thread_id = config["configurable"]["user_id"], config["configurable"]["thread_id"]
    known = memory.context(user_id, state["messages"][-1].text, exclude_conversation_id=thread_id, fail_open=True)
    system = SystemMessage(f"You are a helpful assistant.\n\n{known.text}")
    return {"messages": [model.invoke([system, *state["messages"]])]}


def remember(state: MessagesState, config: RunnableConfig) -> None:
    user_id, thread_id = config["configurable"]["user_id"], config["configurable"]["thread_id"]
    memory.add(user_id, state["messages"][-2:], conversation_id=thread_id, fail_open=True)


builder = StateGraph(MessagesState).add_sequence([answer, remember]).add_edge(START, "answer")
agent = builder.compile(checkpointer=InMemorySaver())

if __name__ == "__main__":
    config = {"configurable": {"user_id": sys.argv[1], "thread_id": uuid4().hex}}
    for line in filter(str.strip, sys.stdin):
        state = agent.invoke({"messages": [("user", line.strip())]}, config)
        print(state["messages"][-1].text, flush=True)
