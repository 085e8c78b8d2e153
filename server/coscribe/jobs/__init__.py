"""Work that runs beside the requests: in the background, or in worker processes."""
