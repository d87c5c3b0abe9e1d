import pytest

from scrubjay.assets import spacy_model
from scrubjay.candidates import Turn
from scrubjay.settings import Settings
from scrubjay_extractor.pipeline import Extractor
from tests.unit.extractor.examples import A_WEDNESDAY


@pytest.fixture(scope="session")
def extractor():
    return Extractor(spacy_model(Settings()))


@pytest.fixture
def extract(extractor):
    return lambda text, **turn: extractor.extract([Turn(text=text, **{"said_at": A_WEDNESDAY, **turn})])[0]


@pytest.fixture
def facts(extract):
    return lambda text, **turn: [candidate.fact for candidate in extract(text, **turn).candidates]


@pytest.fixture
def only(extract):
    def only(text, **turn):
        (candidate,) = extract(text, **turn).candidates
        return candidate

    return only
