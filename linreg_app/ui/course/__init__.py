"""The guided path: its stops, a learner's progress, and the screens that show them."""
