"""Puts a stack under load, breaks each of its processes, and checks that nothing was lost or came back."""
