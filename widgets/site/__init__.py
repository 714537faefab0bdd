"""The app as a static web site, which runs the same Python in the visitor's browser."""
