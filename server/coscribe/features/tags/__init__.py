"""Tags: words that a team files its documents under."""
