"""The second screen. It can import no rules, so it cannot show what it is not sent."""
