"""Links between documents: where they lead, and what links to a document."""
