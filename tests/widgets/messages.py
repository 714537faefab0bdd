"""Talking to a panel as its script does, with no browser."""

import json


def ask(panel, action, **details):
    """Send one message, and return the panel's replies as the browser would get them."""
    replies = []
    panel.send = replies.append
    panel._handle_custom_msg(json.loads(json.dumps({"do": action, **details})), [])
    return json.loads(json.dumps(replies))


def synced(panel):
    """All that the browser holds of a panel, apart from its code and its layout's id."""
    state = panel.get_state()
    return json.dumps({key: value for key, value in state.items() if key not in ("_esm", "_css", "layout")})
