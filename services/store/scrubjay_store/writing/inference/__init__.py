"""The optional language model, which reads messages again in the background for what they imply."""
