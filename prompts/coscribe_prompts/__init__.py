"""What the model is told: text blocks, and their assembler."""
