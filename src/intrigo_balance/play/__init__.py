"""A game in the browser: against bots, or entered from a real table.

`serving` starts the server, `app` routes its requests past `guard`, and `session` answers them. A `game` is a list of
steps, kept on disk by `saves`. The page in `page/` holds no rules: it draws what `table_view` shows it, and offers
what `clicks` lists.
"""

from intrigo_balance.play.serving import serve

__all__ = ["serve"]
