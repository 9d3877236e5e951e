"""Turns the results of a study into a report: in the terminal, as Markdown, as a page and as CSV."""
