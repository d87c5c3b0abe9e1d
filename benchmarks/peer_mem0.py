"""mem0's side of peer.py, run in mem0's environment: histories in on stdin, raw timings out on stdout."""

import json
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


def open_store(folder: Path) -> Any:
    """Without a language model, with our embedding model, and with its keyword search on."""
    from fastembed import SparseTextEmbedding
    from mem0 import Memory
    from spacy.lang.en.stop_words import STOP_WORDS

    store = Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {"model": "sentence-transformers/all-MiniLM-L6-v2"}},
            "vector_store": {
                "provider": "qdrant",
                "config": {"path": str(folder / "vectors"), "embedding_model_dims": 384, "on_disk": True},
            },
            "history_db_path": str(folder / "history.db"),
        }
    )
    # Left alone, it downloads a list of stop words, and does without keywords if it can't.
    (folder / "english.txt").write_text("\n".join(STOP_WORDS))
    store.vector_store._bm25_encoder = SparseTextEmbedding("Qdrant/bm25", specific_model_path=str(folder))
    return store


def play(store: Any, history: dict[str, Any], run: dict[str, Any]) -> None:
    started = time.perf_counter()
    for message in history["messages"]:
        turn = {"role": "user", "content": f"{message['name']}: {message['content']}"}
        store.add([turn], user_id="user", infer=False, metadata={"message": message["id"]})
    run["writing"] += time.perf_counter() - started
    for question in history["questions"]:
        started = time.perf_counter()
        results = store.search(question["question"], filters={"user_id": "user"}, top_k=10)["results"]
        run["timings"].append(time.perf_counter() - started)
        found = {result["metadata"]["message"] for result in results}
        run["shares"].append(len(found.intersection(question["evidence"])) / len(question["evidence"]))


def main() -> None:
    import psutil

    run: dict[str, Any] = {"writing": 0.0, "timings": [], "shares": []}
    with TemporaryDirectory() as scratch:
        os.environ.update(MEM0_DIR=scratch, MEM0_TELEMETRY="False", HF_HUB_DISABLE_TELEMETRY="1", OPENAI_API_KEY="none")
        # A store for each history, since other users' rows slow its embedded database down.
        for history in json.load(sys.stdin):
            with TemporaryDirectory() as folder:
                store = open_store(Path(folder))
                play(store, history, run)
                run["resident_mb"] = round(psutil.Process().memory_info().rss / 2**20)
                store.vector_store.client.close()
    print(json.dumps(run))


if __name__ == "__main__":
    main()
