"""Text for people. These modules turn results into lines, and read no option."""
