//! A headless hex tactics engine with fog of war, whose invariants always hold.
