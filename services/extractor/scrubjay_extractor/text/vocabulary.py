"""The word lists that several modules read. data/words.toml says what each is for."""

from scrubjay.english import date_forms
from scrubjay_extractor.text.lexicon import data, word_set

ATTRIBUTES = word_set("attributes")
AUXILIARIES = word_set("auxiliaries")
BELIEVING_VERBS = word_set("believing_verbs")
COMPLETE_VERBS = word_set("complete_verbs")
CONDITIONS = word_set("conditions")
DETERMINERS = word_set("determiners")
FAVOURITE = word_set("favourite")
FIRST_PERSON = word_set("first_person")
HEDGES = word_set("hedges")
IDENTITIES = word_set("identities")
INDEFINITES = word_set("indefinites")
LANGUAGES = word_set("languages")
MANY_OF = word_set("many_of")
MONTHS = frozenset(date_forms.MONTHS)
NEGATIONS = word_set("negations")
OCCASIONS = word_set("occasions")
OCCUPATIONS = word_set("occupations")
PERSONAL_VERBS = word_set("personal_verbs")
PETS = word_set("pets")
PLAIN_VERBS = word_set("plain_verbs")
PREPOSITIONS = word_set("prepositions")
QUESTION_WORDS = word_set("question_words")
REPORTING_VERBS = word_set("reporting_verbs")
REQUEST_VERBS = word_set("request_verbs")
ROLES = word_set("roles")
SCHEDULING = word_set("scheduling")
STAND_INS = word_set("stand_ins")
SUBJECT_PRONOUNS = word_set("subject_pronouns")
SUBORDINATORS = word_set("subordinators")
SYSTEMS = word_set("systems")
TIME_NOUNS = word_set("time_nouns")
UNITS = word_set("units")
VAGUE = word_set("vague")
VERDICTS = word_set("verdicts")
WEEKDAYS = frozenset(date_forms.WEEKDAYS)

ACQUIRING = frozenset({"adopt", "get", "buy", "rescue"})
BE = frozenset({"am", "is", "are", "'s", "was", "were"})
OPENS_OWN_CLAUSE = frozenset({"i", "my", "we", "our"})
PERSONAL_PRONOUNS = frozenset({"i", "we", "you", "he", "she", "they"})
LISTENER = frozenset({"you", "your", "yours", "y'all"})
BEINGS = word_set("women") | word_set("men") | word_set("people") | PETS
UNFITTING = dict.fromkeys(("he", "him", "his"), word_set("women")) | dict.fromkeys(("she", "her"), word_set("men"))
"""Each pronoun, with the nouns that it cannot stand for."""
TAKES_CLAUSE = word_set("takes_clause") | REPORTING_VERBS | BELIEVING_VERBS
CALENDAR = WEEKDAYS | MONTHS
ALWAYS_CAPITALISED = CALENDAR | LANGUAGES
NO_GIVEN_NAMES = ALWAYS_CAPITALISED | IDENTITIES
WHAT_ONE_IS = IDENTITIES | OCCUPATIONS | ROLES
NO_THINGS = VAGUE | TIME_NOUNS
EMPTY_WORDS = NO_THINGS | PREPOSITIONS | SUBJECT_PRONOUNS | INDEFINITES | AUXILIARIES | SUBORDINATORS | QUESTION_WORDS
NO_SETTINGS = UNITS | word_set("no_settings")
REGIONS = frozenset(name.replace("_", " ") for name in data("names")["regions"].split())
