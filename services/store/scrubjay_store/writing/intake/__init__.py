"""From a request to pending messages, and from there onto the bus."""
