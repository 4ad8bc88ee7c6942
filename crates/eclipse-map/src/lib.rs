//! The galaxy of the board game Eclipse (unofficial): tiles, setup, exploring and wormholes.
