"""ODT: parts written as bulk XML, and packaged by odfpy."""
