"""Accepting, consolidating, editing and erasing, and the jobs."""
