"""What the window adds for play without a master."""
