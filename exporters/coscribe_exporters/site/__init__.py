"""Documents as the pages of a website, which a server or a folder of files can hold.

`page.py` does the slow part, for one document alone. `frame.py` then puts the page in its site,
which is quick, so a change to the site's order or titles lays no page out again.
"""
