"""How the server is doing: its health, its error log, its metrics and the doctor."""
