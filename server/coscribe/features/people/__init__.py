"""What an administrator does about people: inviting, promoting and disabling them."""
