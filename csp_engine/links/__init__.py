"""puzz.link URLs, as the params of bundled genres. Nothing is ever fetched."""
