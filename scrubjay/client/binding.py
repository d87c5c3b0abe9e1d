"""Turn a method that describes a call into one that makes it, blocking or awaitable as its client is."""

from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, overload

from scrubjay.client.call import Call
from scrubjay.schemas.common import Page

P = ParamSpec("P")
T = TypeVar("T")


class Sender(Protocol):
    def _send(self, call: Call[T]) -> T: ...
    def _items(self, call: Call[Page[T]]) -> Iterator[T]: ...


class AsyncSender(Protocol):
    async def _send(self, call: Call[T]) -> T: ...
    def _items(self, call: Call[Page[T]]) -> AsyncIterator[T]: ...


def _bind(describe: Callable[..., Any], client: Any, sender: str) -> Any:
    if client is None:
        return describe
    bound = describe.__get__(client)
    return wraps(bound)(lambda *args, **kwargs: getattr(client, sender)(bound(*args, **kwargs)))


class endpoint(Generic[P, T]):
    """Returns the reply."""

    def __init__(self, describe: Callable[Concatenate[Any, P], Call[T]]) -> None:
        self._describe = describe

    @overload
    def __get__(self, client: Sender, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: AsyncSender, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return _bind(self._describe, client, "_send")


class listing(Generic[P, T]):
    """Iterates over the items of every page, fetching each when it is needed."""

    def __init__(self, describe: Callable[Concatenate[Any, P], Call[Page[T]]]) -> None:
        self._describe = describe

    @overload
    def __get__(self, client: Sender, owner: type) -> Callable[P, Iterator[T]]: ...
    @overload
    def __get__(self, client: AsyncSender, owner: type) -> Callable[P, AsyncIterator[T]]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return _bind(self._describe, client, "_items")
