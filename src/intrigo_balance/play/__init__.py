"""A game in the browser: against bots, or entered from a real table.

`serving` starts the server on its `addresses`, `app` routes its requests past `guard`, and `session` answers them.
A `game` is a record, kept on disk by `saves`. The page in `page/` holds no rules: it draws what `table_view` and
`story` show it, and offers what `clicks` lists.
"""

from intrigo_balance.play.serving import serve

__all__ = ["serve"]
