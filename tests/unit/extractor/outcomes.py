def leaves_nothing(found):
    """It may still hold remarks, which are no memories."""
    return not found.candidates and not found.retractions


def corrects_nothing(found, text):
    """It may still propose the text's own words, for the screen to drop."""
    return not found.retractions and all(c.fact in text and not c.ends for c in found.candidates)
