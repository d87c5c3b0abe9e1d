"""The servers and models that are downloaded into the cache on first use."""

import asyncio
import json
import os
import shutil
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from scrubjay.settings import ENGLISH_MODEL, MULTILINGUAL_MODEL, Settings

if TYPE_CHECKING:
    from rattler import Gateway

CHANNEL = "conda-forge"
ONNX_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
MULTILINGUAL_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
MULTILINGUAL_PIECES = 128
"""The longest text that it was trained on."""
SPACY_VERSION = "3.8.0"
JUDGE_REPOSITORY = "cross-encoder/nli-deberta-v3-xsmall"
JUDGE_REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"
JUDGE_VOCABULARY = 48_000
"""The commonest of its 128,000 word pieces. The rest would take 100 MB of memory, and can be spelt with these."""


class DownloadError(Exception):
    """Something that is missing from the cache could not be fetched."""


def spacy_model(settings: Settings) -> Path:
    """The folder to give to `spacy.load`."""
    if settings.spacy_model:
        return settings.spacy_model

    async def unpack(index: "Gateway", folder: Path) -> None:
        from rattler import Client
        from rattler.package_streaming import download_and_extract

        # The model is plain files. Installing it would bring a second Python and spaCy.
        spec = f"spacy-model-en_core_web_sm =={SPACY_VERSION}"
        [records] = await index.query([CHANNEL], ["noarch"], [spec], recursive=False)
        newest = max(records, key=lambda record: record.build_number)
        await download_and_extract(Client.default_client(), newest.url, folder, newest.sha256)

    name = f"en_core_web_sm-{SPACY_VERSION}"
    return _from_conda(settings, name, unpack) / "site-packages" / "en_core_web_sm" / name


def onnx_model(settings: Settings) -> Path:
    """A folder with the embedding model's `tokenizer.json` and `onnx/model_quantized.onnx`."""

    def fetch(folder: Path) -> None:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import hf_hub_download

        for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
            hf_hub_download(ENGLISH_MODEL, name, revision=ONNX_REVISION, local_dir=folder)

    return _cached(settings.cache / "all-MiniLM-L6-v2", fetch)


def judge_model(settings: Settings) -> Path:
    """A folder with the judge's base model, cut down to a fifth: `tokenizer.json`, `words.npy` and `layers.npz`."""

    def fetch(folder: Path) -> None:
        import numpy as np

        tokenizer, tensors = _checkpoint(JUDGE_REPOSITORY, JUDGE_REVISION, folder)
        del tokenizer["model"]["vocab"][JUDGE_VOCABULARY:]
        (folder / "tokenizer.json").write_text(json.dumps(tokenizer | {"added_tokens": []}))
        # The model normalises each word's vector first, so no row needs its scale.
        words = tensors.pop("deberta.embeddings.word_embeddings.weight")[:JUDGE_VOCABULARY]
        np.save(folder / "words.npy", np.rint(127 * words / np.abs(words).max(axis=1, keepdims=True)).astype(np.int8))
        np.savez(
            folder / "layers.npz", allow_pickle=False, **{name: t.astype(np.float16) for name, t in tensors.items()}
        )

    return _cached(settings.cache / f"nli-deberta-v3-xsmall-{JUDGE_REVISION[:7]}", fetch)


def multilingual_model(settings: Settings) -> Path:
    """A folder with that model at half its size: `tokenizer.json`, `words.npy` and `layers.npz`."""

    def fetch(folder: Path) -> None:
        import numpy as np

        tokenizer, tensors = _checkpoint(MULTILINGUAL_MODEL, MULTILINGUAL_REVISION, folder)
        (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
        words, places, kinds = (
            tensors[f"embeddings.{k}_embeddings.weight"] for k in ("word", "position", "token_type")
        )
        np.save(folder / "words.npy", words.astype(np.float16))
        layers = {n: t.astype(np.float16) for n, t in tensors.items() if n.startswith(("encoder", "embeddings.Layer"))}
        np.savez(folder / "layers.npz", allow_pickle=False, places=places[:MULTILINGUAL_PIECES] + kinds[0], **layers)

    return _cached(settings.cache / f"paraphrase-multilingual-MiniLM-L12-v2-{MULTILINGUAL_REVISION[:7]}", fetch)


def models(settings: Settings) -> list[Path]:
    """Fetches all of ours that these settings use."""
    # A policy's categories are read by the default embedding model, whichever one search uses.
    wanted = [spacy_model, judge_model, onnx_model]
    if settings.multilingual or (settings.embedding_model == MULTILINGUAL_MODEL and not settings.embedding_url):
        wanted.append(multilingual_model)
    return [fetch(settings) for fetch in wanted]


def mongodb(settings: Settings) -> Path:
    """The folder with `mongod` and `mongos`."""
    return _installed(settings, "mongodb-8.0", "mongodb 8.0.*") / "bin"


def rabbitmq(settings: Settings) -> Path:
    """The prefix in which RabbitMQ and its Erlang are installed."""
    return _installed(settings, "rabbitmq-4.2", "rabbitmq-server 4.2.*")


def _checkpoint(repository: str, revision: str, folder: Path) -> tuple[Any, dict[str, Any]]:
    """A model's tokenizer and tensors. Its files lie in the new `folder` only while they are read."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    folder.mkdir(parents=True)
    with TemporaryDirectory(dir=folder) as whole:
        tokenizer_file, tensors_file = (
            Path(hf_hub_download(repository, name, revision=revision, local_dir=whole))
            for name in ("tokenizer.json", "model.safetensors")
        )
        return json.loads(tokenizer_file.read_bytes()), load_file(tensors_file)


def _cached(folder: Path, fetch: Callable[[Path], None]) -> Path:
    """Fill `folder` once, however many processes ask, and again if the first try was cut short."""
    from filelock import FileLock

    folder = folder.absolute()
    complete = folder / ".complete"
    if complete.exists():
        return folder
    with FileLock(f"{folder}.lock"):
        if not complete.exists():
            print(f"Downloading {folder.name} into {folder.parent}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            try:
                fetch(folder)
            except Exception as error:
                cause = str(error).partition("\n")[0]
                raise DownloadError(f"Could not download {folder.name} (it is needed once): {cause}") from error
            complete.touch()
    return folder


def _from_conda(settings: Settings, name: str, fetch: Callable[["Gateway", Path], Awaitable[None]]) -> Path:
    async def run(folder: Path) -> None:
        from rattler import Gateway

        await fetch(Gateway(cache_dir=settings.cache / "index", show_progress=True), folder)

    # The caller's thread may already run an event loop.
    with ThreadPoolExecutor(1) as thread:
        return _cached(settings.cache / name, lambda folder: thread.submit(asyncio.run, run(folder)).result())


def _installed(settings: Settings, name: str, spec: str) -> Path:
    async def install(index: "Gateway", prefix: Path) -> None:
        import rattler

        records = await rattler.solve([CHANNEL], [spec], index, virtual_packages=rattler.VirtualPackage.detect())
        # Beside the prefix, so that files are linked into it rather than copied.
        with TemporaryDirectory(dir=prefix.parent) as packages:
            await rattler.install(records, prefix, cache_dir=Path(packages))

    return _from_conda(settings, name, install)


if __name__ == "__main__":  # For baking the models into an image.
    print(*models(Settings()), sep="\n")
