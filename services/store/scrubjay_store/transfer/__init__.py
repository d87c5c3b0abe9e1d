"""Export and import of a user, and backup and restore of an installation."""
