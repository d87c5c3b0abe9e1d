"""Standing instructions and reminders. They have no subject to parse for, so reading/instructions.py finds them."""

IMPORTANCE = 0.8


def tags(is_reminder: bool) -> tuple[str, ...]:
    return ("command", "todo") if is_reminder else ("command",)
