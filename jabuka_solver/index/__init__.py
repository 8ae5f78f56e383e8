"""The index and its two searches. Numbers go in and numbers come out."""
