//! The library's tests, through its public API alone.

mod battles;
mod corrections;
mod draco;
mod edits;
mod explore;
mod files;
mod influence;
mod jump;
mod layouts;
mod legal;
mod movement;
mod odds;
mod own_data;
mod picture;
mod plain_battle;
mod problems;
mod random_play;
mod reach;
mod rotations;
mod scene;
mod score;
mod setup;
mod simulate;
mod table;
mod tally;
mod validators;
