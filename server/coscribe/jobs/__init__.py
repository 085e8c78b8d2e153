"""Work that runs beside the requests: as stored jobs, as tasks, or in worker processes."""
