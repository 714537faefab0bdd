"""What knows nothing of cards: errors, arguments, text, markup and files."""
