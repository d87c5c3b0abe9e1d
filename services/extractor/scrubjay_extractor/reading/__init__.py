"""From a message's text to the few sentences that are worth parsing."""
