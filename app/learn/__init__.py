"""Learning rules, and the timeline that replays them."""
