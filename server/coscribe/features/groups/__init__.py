"""Groups of people, which administrators or an OpenID provider keep."""
