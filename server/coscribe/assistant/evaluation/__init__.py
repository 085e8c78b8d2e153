"""Running the chat on files, in a store that is thrown away, and judging the outcome."""
