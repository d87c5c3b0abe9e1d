def leaves_nothing(found):
    """It may still hold remarks, which are no memories."""
    return not found.candidates and not found.retractions
