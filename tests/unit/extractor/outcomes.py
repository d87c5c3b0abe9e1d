def leaves_nothing(found):
    """It may still hold remarks, which are no memories."""
    return not found.candidates and not found.retractions


def corrects_nothing(found, text):
    """It may still propose the text's own words, for the screen to drop."""
    return not found.retractions and all(c.fact.lower() in text.lower() and not c.ends for c in found.candidates)


def sure_facts(found):
    """Without the doubtful ones, which only the screen can make memories of."""
    return [candidate.fact for candidate in found.candidates if not candidate.doubtful]
