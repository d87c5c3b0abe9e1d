"""From candidates to statements, and from statements to memories."""
