"""What every room may use: files and encodings, user folders, the cache and parallel work."""
