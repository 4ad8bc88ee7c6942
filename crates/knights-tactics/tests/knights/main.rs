//! The rules, the fog law and the files, through the public API.

mod ai;
mod castles;
mod cavalry;
mod combat;
mod files;
mod fog;
mod fog_law;
mod fuzz;
mod history;
mod movement;
mod saves;
mod scene;
mod turns;
mod twins;
mod worlds;
