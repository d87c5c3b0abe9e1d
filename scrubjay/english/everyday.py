"""Words so common in chat that sharing one doesn't make two sentences about the same thing."""

from scrubjay.english.words import stems

_EVERYDAY = """
    able actually address age ago always answer anyway around ask away back bad best better big bit book bring call
    change chat check come conversation daily day delete different done early easy end enough even evening feel find
    fine first following food forget free full get give go good great happen happy hard hear help high home hope hour
    idea important information job keep kind know last late later learn leave let life like little live long look lot
    love low make maybe mean memory message mind minute month morning move name need never new next nice night note
    number often ok okay old one part people person phone place plan please point possible pretty private probably
    problem put question read recently record remember right said save say see seem set share since small sometimes soon
    sorry sound start stay still stop store sure take talk tell thank thing think though three time today together
    tomorrow try turn two use usually want way week well without work write year yes yesterday redacted erased withheld
"""
_EVERYDAY_STEMS = frozenset(stems(_EVERYDAY))


def telling_stems(text: str) -> list[str]:
    """Its content words, but for the everyday ones and small numbers."""
    return [stem for stem in stems(text) if stem not in _EVERYDAY_STEMS and not (stem.isdigit() and len(stem) < 3)]
