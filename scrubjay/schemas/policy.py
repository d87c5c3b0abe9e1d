"""What is never stored, and erasing what was stored before."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, ConfigDict, Discriminator, Field, StringConstraints, Tag, model_validator

from scrubjay.schemas.common import Id, Name, Reply, Request, Standing, UserRequest
from scrubjay.schemas.memories import Filters, FiltersInQuery

BuiltInCategory = Literal[
    "health", "sexuality", "religion", "politics", "ethnicity", "finance", "criminal", "contact", "instructions"
]
CATEGORIES: tuple[str, ...] = get_args(BuiltInCategory)
OTHER_REASONS = ("off_the_record", "forget_all", "erased", "paused")
"""Why a sentence is withheld, if not for a category."""
MAX_CATEGORIES = 32
MAX_USERS_NAMED = 100


def _has_a_word(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError("must hold a letter or a digit")
    return text


Example = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300), AfterValidator(_has_a_word)]
Word = Annotated[str, StringConstraints(strip_whitespace=True, max_length=64), AfterValidator(_has_a_word)]


class OwnCategory(Request):
    name: Name
    examples: list[Example] = Field(default_factory=list, max_length=20)
    """Sentences that touch it. Those near them in meaning are withheld."""
    words: list[Word] = Field(default_factory=list, max_length=100)
    """A sentence with one of these words or phrases is withheld."""

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.name in (*CATEGORIES, *OTHER_REASONS):
            raise ValueError(f"the name `{self.name}` is built in, so give your own category another")
        if not self.examples and not self.words:
            raise ValueError("give your own category `examples` or `words`")
        return self


def _kind_of_category(value: Any) -> str:
    return "name" if isinstance(value, str) else "own"


Category = Annotated[
    Annotated[BuiltInCategory, Tag("name")] | Annotated[OwnCategory, Tag("own")], Discriminator(_kind_of_category)
]


def name_of(category: str | OwnCategory) -> str:
    return category if isinstance(category, str) else category.name


class PolicyRef(Request):
    user_id: Id | None = None
    """Without it, the tenant's policy."""


class PolicyEdit(PolicyRef):
    model_config = ConfigDict(json_schema_extra={"examples": [{"user_id": "ana", "never_store": ["health"]}]})

    never_store: Annotated[list[Category], Field(max_length=MAX_CATEGORIES)] | None = None
    """Replaces the list. A sentence that touches one of these is stored as `[withheld]`."""
    paused: bool | None = None
    """Nothing new is stored. Recall goes on."""

    @model_validator(mode="after")
    def _names_each_once(self) -> Self:
        names = [name_of(category) for category in self.never_store or ()]
        if len(set(names)) < len(names):
            raise ValueError("never_store names a category twice")
        return self


class Rules(Reply):
    never_store: list[Category]
    paused: bool


class Policy(Rules):
    user_id: str | None
    tenant: Rules | None = None
    """For a user: the tenant's policy, which holds as well."""


class Amount(Reply):
    messages: int = 0
    memories: int = 0


class AlreadyStored(Amount):
    """What was stored before, and falls under the `never_store` given. `DELETE /memories?category=` erases it."""

    categories: dict[str, Amount] = Field(default_factory=dict)
    users: list[str] = Field(default_factory=list)
    """The first 100 who have any."""
    complete: bool = True
    """`false` if there was too much to read at once, so that there may be more."""


class PolicySet(Policy):
    already_stored: AlreadyStored


class MemoryErasure(UserRequest, FiltersInQuery):
    mode: Literal["active", "archived", "superseded", "latest", "history"] = "history"
    """By default, memories of any status."""
    standing: Standing | None = None
    category: Name | None = None
    """A built-in category, or one of the policy's own. The sentences of messages that touch it are erased too."""
    dry_run: bool = False
    """Count, and erase nothing."""

    @model_validator(mode="after")
    def _has_a_filter(self) -> Self:
        names = (Filters.model_fields.keys() - {"mode"}) | {"standing", "category"}
        if self.mode not in ("archived", "superseded") and not any(getattr(self, name) for name in names):
            raise ValueError("give a filter or a category. DELETE /users/{user_id} erases all of a user")
        return self


class ErasedMemories(Reply):
    memories: int
    messages: int
    """With `category`: how many messages have sentences that touch it."""
    memory_ids: list[str]
    """The first 1,000."""
    dry_run: bool
