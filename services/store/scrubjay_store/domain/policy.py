"""What a tenant or a user wants never stored."""

import msgspec


class Category(msgspec.Struct, frozen=True):
    """A built-in category has only its name."""

    name: str
    examples: tuple[str, ...] = ()
    words: tuple[str, ...] = ()

    @property
    def is_own(self) -> bool:
        return bool(self.examples or self.words)


class Policy(msgspec.Struct, frozen=True, kw_only=True):
    never_store: tuple[Category, ...] = ()
    paused: bool = False

    def __bool__(self) -> bool:
        return bool(self.never_store) or self.paused

    def __or__(self, other: "Policy") -> "Policy":
        """Whatever either refuses."""
        categories = tuple(dict.fromkeys((*self.never_store, *other.never_store)))
        return Policy(never_store=categories, paused=self.paused or other.paused)
