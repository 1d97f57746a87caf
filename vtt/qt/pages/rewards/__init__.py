"""The Party page's growth and shop: priced cards on the felt."""
