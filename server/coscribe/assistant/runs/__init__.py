"""A run as a job: how it starts, stages its changes, lands, and is followed and settled."""
