"""Turn a method that describes a call into one that makes it, blocking or awaitable as its client is."""

from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, overload

from scrubjay.client.call import Call
from scrubjay.schemas.common import Page

if TYPE_CHECKING:
    from scrubjay.client.clients import AsyncClient, Client

P = ParamSpec("P")
T = TypeVar("T")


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
    def __get__(self, client: "Client", owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: "AsyncClient", owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return _bind(self._describe, client, "_send")


class listing(Generic[P, T]):
    """Iterates over the items of every page, fetching each when it is needed."""

    def __init__(self, describe: Callable[Concatenate[Any, P], Call[Page[T]]]) -> None:
        self._describe = describe

    @overload
    def __get__(self, client: "Client", owner: type) -> Callable[P, Iterator[T]]: ...
    @overload
    def __get__(self, client: "AsyncClient", owner: type) -> Callable[P, AsyncIterator[T]]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return _bind(self._describe, client, "_items")
