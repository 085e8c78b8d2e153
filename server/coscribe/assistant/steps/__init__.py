"""What a model does in a run: its calls, its tools, and the loop between them."""
