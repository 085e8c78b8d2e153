"""What every route shares: authentication, limits, the error format and the socket protocol."""
