"""From a tree and a template to elements with every number, size and field worked out."""
