"""YUBIBO, a co-operative stick-balancing game."""
