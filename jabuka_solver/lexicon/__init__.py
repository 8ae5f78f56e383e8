"""Word lists: reading them, their vocabularies, and the compiled trie."""
