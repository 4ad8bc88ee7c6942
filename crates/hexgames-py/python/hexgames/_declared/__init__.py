"""What `cargo xtask bindings` writes for each game."""
