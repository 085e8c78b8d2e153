"""What the model is told: text blocks, tool descriptions and their assembler."""
