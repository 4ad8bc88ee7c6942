//! A battle as the page stores it: for each viewpoint, what each event changes.
//!
//! A track is a run of whole numbers, each written in base 32 from its lowest digit, one character of
//! [`DIGITS`] to a digit, with 32 added to all but the last. `page.js` reads it. Each step holds:
//!
//! 1. how many of the referee's events have passed since the step before;
//! 2. the status line, as an index of the phrases;
//! 3. its sentence: a count, then indices of the phrases;
//! 4. the hexes that change: a count, then for each its distance in row-major order from the one before,
//!    a count, and the indices of the sprites that appear or vanish;
//! 5. the units whose [`muster`] changes: a count, then for each its index and the XOR of old and new.
//!
//! The last two undo themselves, so the page steps backwards as it steps forwards.

use std::collections::{BTreeMap, BTreeSet};

use super::narrate;
use super::scene::{Scene, scene};
use super::sprite::Sprite;
use crate::{Battle, Event, Player, Pos, View, Viewpoint};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

const VIEWPOINTS: [Viewpoint; 3] =
    [Viewpoint::Referee, Viewpoint::Player(Player::One), Viewpoint::Player(Player::Two)];

/// Numbers things in the order in which they first come.
pub(super) struct Table<T>(BTreeMap<T, usize>);

impl<T: Ord> Table<T> {
    fn index(&mut self, item: T) -> usize {
        let next = self.0.len();
        *self.0.entry(item).or_insert(next)
    }

    /// Each item's rank by [`Ord`] and the item, in order of index.
    pub(super) fn ranked(&self) -> impl Iterator<Item = (usize, &T)> {
        let mut items: Vec<_> = self.0.iter().enumerate().collect();
        items.sort_by_key(|&(_, (_, index))| index);
        items.into_iter().map(|(rank, (item, _))| (rank, item))
    }
}

pub(super) struct Timeline {
    pub(super) sprites: Table<Sprite>,
    pub(super) phrases: Table<String>,
    /// The referee's, player 1's and player 2's.
    pub(super) tracks: [Track; 3],
}

#[derive(Default)]
pub(super) struct Track {
    pub(super) digits: String,
    moment: usize,
    scene: Scene,
    muster: Vec<usize>,
}

impl Track {
    fn put(&mut self, mut number: usize) {
        while number >= 32 {
            self.digits.push(DIGITS[32 + number % 32].into());
            number /= 32;
        }
        self.digits.push(DIGITS[number].into());
    }

    fn put_list(&mut self, numbers: impl ExactSizeIterator<Item = usize>) {
        self.put(numbers.len());
        numbers.for_each(|number| self.put(number));
    }
}

impl Timeline {
    pub(super) fn of(battle: &Battle) -> Self {
        let (sprites, phrases) = (Table(BTreeMap::new()), Table(BTreeMap::new()));
        let mut timeline = Self { sprites, phrases, tracks: Default::default() };
        let (mut replay, mut moment) = (battle.replay(), 0);
        for (track, viewpoint) in VIEWPOINTS.into_iter().enumerate() {
            timeline.record(track, moment, &replay.battle().view(viewpoint), None);
        }
        while let Some(step) = replay.step() {
            moment += 1;
            // The start of the next turn follows at once, and says it all.
            if matches!(step.event(), Event::TurnEnded { .. }) {
                continue;
            }
            for (track, viewpoint) in VIEWPOINTS.into_iter().enumerate() {
                if let Some(event) = step.seen_by(viewpoint) {
                    timeline.record(track, moment, &replay.battle().view(viewpoint), Some(event));
                }
            }
        }
        timeline
    }

    pub(super) fn sprite_set(&self) -> BTreeSet<Sprite> {
        self.sprites.0.keys().copied().collect()
    }

    fn record(&mut self, track: usize, moment: usize, view: &View, event: Option<&Event>) {
        let Self { sprites, phrases, tracks } = self;
        let track = &mut tracks[track];
        track.put(moment - track.moment);
        track.moment = moment;

        let status = narrate::status(view.turn(), view.current_player(), view.outcome());
        track.put(phrases.index(status));
        let sentence = event.map_or("The armies take the field.".to_owned(), |e| view.describe(e));
        let words: Vec<&str> = sentence.split(' ').collect();
        track.put_list(words.into_iter().map(|word| phrases.index(word.to_owned())));

        let scene = scene(view, event);
        let changes = difference(&track.scene, &scene);
        let hexes: Vec<_> = changes.chunk_by(|a, b| a.0 == b.0).collect();
        track.put(hexes.len());
        let mut last = 0;
        for hex in hexes {
            let index = view.board_size().index(hex[0].0);
            track.put(index - last);
            track.put_list(hex.iter().map(|&(_, sprite)| sprites.index(sprite)));
            last = index;
        }
        track.scene = scene;

        let muster = muster(view);
        track.muster.resize(muster.len(), 0);
        let flips = muster.iter().zip(&track.muster).map(|(new, old)| new ^ old).enumerate();
        let flips: Vec<_> = flips.filter(|&(_, flip)| flip != 0).collect();
        track.put(flips.len());
        flips.into_iter().flat_map(<[usize; 2]>::from).for_each(|number| track.put(number));
        track.muster = muster;
    }
}

/// For each unit, four times the soldiers that the viewer knows of, plus 0 if it is out of sight,
/// 1 if in the field, 2 if in a garrison and 3 if destroyed.
fn muster(view: &View) -> Vec<usize> {
    let entries = view.roster().map(|entry| match view.unit(entry.id) {
        _ if entry.destroyed => (0, 3),
        Some(unit) => (unit.soldiers(), if unit.garrison().is_some() { 2 } else { 1 }),
        None => (view.last_seen(entry.id).map_or(0, |seen| seen.soldiers), 0),
    });
    entries.map(|(soldiers, place)| 4 * soldiers as usize + place).collect()
}

/// What is in just one of two scenes, in order.
fn difference(mut old: &[(Pos, Sprite)], mut new: &[(Pos, Sprite)]) -> Scene {
    let mut changes = Scene::new();
    while let ([a, old_rest @ ..], [b, new_rest @ ..]) = (old, new) {
        if a == b {
            (old, new) = (old_rest, new_rest);
        } else if a < b {
            changes.push(*a);
            old = old_rest;
        } else {
            changes.push(*b);
            new = new_rest;
        }
    }
    changes.extend(old.iter().chain(new));
    changes
}
