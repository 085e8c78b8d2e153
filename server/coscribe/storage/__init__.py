"""Tables, migrations and queries. No database session leaves this package."""
