"""The table on phones: a small web server that knows no Qt. See docs/phones.md."""
