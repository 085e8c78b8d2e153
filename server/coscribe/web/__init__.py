"""HTTP and sockets: each route parses, calls once and replies."""
