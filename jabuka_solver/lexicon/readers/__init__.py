"""Reading the word lists that users bring. reading.py lists the formats, one to a file."""
