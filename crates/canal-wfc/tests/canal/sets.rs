//! Awkward and random tile sets, written as one letter a socket.
//!
//! `W` water, `B` bank, `K` lock, `R` road, `l` and `r` towpaths, `U` a second wet kind, `i` and `o`
//! wet kinds that meet each other, `p` and `q` dry kinds that do, and `0` to `9` plain dry kinds.

use canal_wfc::hexgeo::Rng;
use canal_wfc::{Rotation, TileSet, TileSetBuilder, TileSpec};

fn socket(letter: char) -> String {
    let name = match letter {
        'W' => "water",
        'B' => "bank",
        'K' => "lock",
        'R' => "road",
        'l' => "towpath_l",
        'r' => "towpath_r",
        other => return format!("kind_{other}"),
    };
    name.to_owned()
}

/// Each word is a tile: six sockets, then `*` to flag it, `:weight`, and `@` with its rotations.
/// Its id is its sockets, and a number if they repeat.
pub(crate) fn set(words: &str) -> TileSet {
    let mut builder =
        TileSetBuilder::new("test").with_mates("kind_i", "kind_o").with_mates("kind_p", "kind_q");
    builder =
        "Uio".chars().fold(builder, |builder, letter| builder.with_wet_socket(socket(letter)));
    builder =
        "pq0123456789".chars().fold(builder, |builder, letter| builder.with_socket(socket(letter)));
    let mut seen = Vec::new();
    for word in words.split_whitespace() {
        let (word, turns) = word.split_once('@').unwrap_or((word, "012345"));
        let (word, weight) = word.split_once(':').unwrap_or((word, "1"));
        let letters = &word[..6];
        let id = if seen.contains(&letters) {
            format!("{letters}{}", seen.len())
        } else {
            letters.to_owned()
        };
        seen.push(letters);
        let tile = TileSpec::new(id, letters.chars().map(socket))
            .with_weight(weight.parse().unwrap())
            .with_allow_as_boundary_port(word.ends_with('*'))
            .with_rotations(turns.bytes().map(|digit| Rotation::new(digit - b'0').unwrap()));
        builder = builder.with_tile(tile);
    }
    builder.build().unwrap()
}

/// Every way to put `letters` on six sides that passes `keep`, up to rotation.
fn every(letters: &str, keep: impl Fn(&str) -> bool) -> String {
    let letters: Vec<char> = letters.chars().collect();
    let word = |n: usize| {
        (0..6).map(|side| letters[n / letters.len().pow(side) % letters.len()]).collect()
    };
    let is_least =
        |word: &String| (1..6).all(|turn| format!("{}{}", &word[turn..], &word[..turn]) >= *word);
    let words = (0..letters.len().pow(6)).map(word).filter(|word| is_least(word) && keep(word));
    words.collect::<Vec<String>>().join(" ")
}

/// Sets that each lack something a solver might lean on. All can fill a 16 by 16 rectangle.
pub(crate) fn awkward() -> Vec<(&'static str, TileSet)> {
    let count = |word: &str, letter: char| word.matches(letter).count();
    let sets = [
        ("no_blank", "WBBWBB WBWBBB WWBBBB WWBWBB:0.4 WBWBWB:0.3 WBBBBB:0.2".to_owned()),
        ("no_dead_end", "BBBBBB WBBWBB WBWBBB WBWBWB:0.3".into()),
        ("no_straight", "BBBBBB WBWBBB WWBBBB WBWBWB:0.3 WBBBBB:0.1".into()),
        ("no_junction", "BBBBBB WBBWBB WBWBBB WWBBBB:0.5 WBBBBB*:0.3".into()),
        ("one_line_through_every_cell", "WBBWBB WBWBBB WWBBBB".into()),
        ("no_blank_no_junction", "WBBWBB WBWBBB WWBBBB WBBBBB".into()),
        ("no_blank_no_dead_end", "WBBWBB WBWBBB WWBBBB WWBWBB:0.3 WBWBWB:0.3".into()),
        ("only_bends", "BBBBBB WBWBBB".into()),
        ("only_sharp_bends", "BBBBBB WWBBBB".into()),
        ("only_straights", "BBBBBB WBBWBB".into()),
        ("only_forks_and_ends", "BBBBBB WBWBWB WBBBBB".into()),
        ("odd_only", "WBWBWB WWBWBB WBBWBW WWWBBB WBBBBB".into()),
        ("even_only", "BBBBBB WBBWBB WBWBBB WWBWWB WWWWBB:0.2".into()),
        ("crossings", "BBBBBB WBBWBB WBWBBB:0.3 WWBWWB:0.3".into()),
        ("lakes", "BBBBBB:3 WWWWWW:3 WWBBBB WWWBBB WWWWBB WBBWBB:0.2 WWWWWB:0.2".into()),
        ("paired_locks", "BBBBBB WBBKBB WBWBBB WBWBWB:0.2".into()),
        ("locks_everywhere", "BBBBBB WBBKBB WBKBBB KBWBBB WBWBKB:0.3".into()),
        (
            "two_levels",
            "BBBBBB WBBWBB WBWBBB UBBUBB UBUBBB WBBUBB:0.1 WBWBWB:0.2 UBUBUB:0.2".into(),
        ),
        ("one_way_flow", "BBBBBB iBBoBB iBoBBB oBiBBB iBoBoB:0.2 oBiBiB:0.2".into()),
        ("one_way_line", "BBBBBB iBBoBB iBoBBB oBiBBB ioBBBB oiBBBB".into()),
        ("one_way_no_blank", "iBBoBB iBoBBB oBiBBB ioBBBB oiBBBB".into()),
        (
            "handed_banks",
            "BBBBBB WBBWBB WBWBBB WpBWBB WBWBqB pBBqBB pBqBBB qBpBBB WBWBWB:0.3".into(),
        ),
        ("weight_zero", "BBBBBB WBBWBB WBWBBB:0 WWBBBB:0 WWBWBB:0 WBBBBB:0".into()),
        ("weightless_land", "BBBBBB:0 WBBWBB WBWBBB WBWBWB:0.001".into()),
        ("weightless_water", "BBBBBB WBBWBB:0 WBWBBB:0".into()),
        (
            "lopsided_weights",
            "BBBBBB:0.001 WBBWBB:1000000 WBWBBB:0.001 WWBWBB:0.001 WBBBBB:0.001".into(),
        ),
        ("mostly_ponds", "BBBBBB:20 WBBBBB:10 WBBWBB:0.1 WBWBBB:0.1 WBWBWB:0.01".into()),
        ("fixed_rotations", "BBBBBB@0 WBBWBB@0 WBWBBB@0235 WBWBWB@0 WBBBBB@03".into()),
        ("endless_roads", "BBBBBB WBBWBB WBWBBB WBWBWB:0.3 RBBRBB RBRBBB WRBWRB WBRWBR".into()),
        ("rival_networks", "BBBBBB KBBKBB:9 UBBBBB:20 WBBWBB WBWBBB WBWBWB:0.2".into()),
        (
            "two_grounds",
            "BBBBBB 000000 000BBB 00BBBB 0000BB WBBWBB WBWBBB W00W00 W0W000 WBBW00 WBWBWB".into(),
        ),
        ("over_64", every("WBR", |word| count(word, 'B') >= 4 || word == "BWBWBW")),
        ("over_128", every("WBR", |word| count(word, 'B') >= 3)),
        ("over_256", every("WBR", |word| count(word, 'W') == 2 || count(word, 'W') == 0)),
        ("over_1024", every("WBR0", |word| count(word, 'W') <= 3 && count(word, 'B') >= 2)),
    ];
    sets.into_iter().map(|(name, words)| (name, set(&words))).collect()
}

/// The words of a random set of up to `most` tiles. Many such sets can make no map.
pub(crate) fn random_words(rng: &mut Rng, most: usize) -> String {
    let wet = rng.choose(&["W", "W", "W", "WWK", "WK", "io", "WWio", "WKU"]).unwrap().as_bytes();
    let dry =
        rng.choose(&["B", "B", "B", "BBBBR", "BBR", "BBBBpq", "BBBB01", "B0"]).unwrap().as_bytes();
    let degrees: &[usize] = rng
        .choose(&[
            &[0, 1, 2, 2, 2, 3][..],
            &[2, 2, 2, 3],
            &[0, 2, 2],
            &[1, 2, 3, 4],
            &[0, 1, 2, 3, 4, 5, 6],
        ])
        .unwrap();
    let mut words = vec![if rng.chance(1, 2) { "BBBBBB".to_owned() } else { String::new() }];
    for nth in 0..=rng.index(most) {
        let degree = *rng.choose(degrees).unwrap();
        let mut sides: Vec<u8> = (0..6)
            .map(|side| *rng.choose(if side < degree { wet } else { dry }).unwrap())
            .collect();
        rng.shuffle(&mut sides);
        let flag = if rng.chance(1, 10) { "*" } else { "" };
        let weight = *rng
            .choose(&[1.0, 1.0, 1.0, 0.2, 5.0, 0.01, if nth == 0 { 1.0 } else { 0.0 }])
            .unwrap();
        let turns =
            if rng.chance(1, 8) { rng.choose(&["@0", "@03", "@024", "@12"]).unwrap() } else { "" };
        words.push(format!("{}{flag}:{weight}{turns}", String::from_utf8(sides).unwrap()));
    }
    words.join(" ")
}
