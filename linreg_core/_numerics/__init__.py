"""What makes the core exact and fast. Nothing outside the core reads it."""
