//! A dozen sets unlike the shipped ones: terrains with seas, railways, rooms, and sets with no blank
//! tile.

use canal_wfc::TileSet;
use serde_json::{Value, json};

/// Each has a name; its tiles, as six sockets of a letter each with `:weight` and any `/channel`; its
/// mates; the sockets that are wet; and those that are a network.
const SETS: [[&str; 5]; 12] = [
    ["sea", "mmmmmm:3 bbbbbb:0.1 hhhhhh:0.1 ssssss:1", "mm mb bb bh hh hs ss", "hs", ""],
    [
        "coast",
        "llllll:6 ssssss:4 ssllll:0.4 ssslll:1 ssssll:0.4 sllsll:0.1 slllll:0.05 sssssl:0.1",
        "",
        "s",
        "",
    ],
    ["islands", "ssssss:5 bbbbbb:0.3 llllll:2 ffffff:1", "ss sb bb bl ll lf ff", "s", ""],
    ["marsh", "gggggg:4 mmmmmm:1.5 pppppp:0.5 ffffff:2", "gg gm mm mp pp gf ff", "mp", ""],
    [
        "tarns",
        "gggggg:9 llllll:0.5 rgglgg:0.3 rggrgg:1 rgrggg:1 rgrgrg:0.1 rggggg:0.1",
        "gg gl ll rr",
        "rl",
        "",
    ],
    [
        "railway",
        "gggggg:12 tggtgg:3 tgtggg:0.7 ttgtgg:0.1 tggtgt:0.1 tggggg:0.1 ttgttg:0.1/03",
        "",
        "",
        "t",
    ],
    [
        "rail_and_river",
        "gggggg:14 tggtgg:2 tgtggg:0.6 tgtgtg:0.1 tggggg:0.1 rggrgg:1 rgrggg:1.2 rgrgrg:0.1 rggggg:0.1 rtgrtg:0.2 rgtrgt:0.2",
        "",
        "r",
        "t",
    ],
    [
        "rooms",
        "xxxxxx:5 cxxcxx:1 cxcxxx:0.6 cxcxcx:0.2 cxxxxx:0.1 ffxxxx:0.3 fffxxx:0.4 ffffxx:0.3 ffffff:0.5 ffxcxx:0.3 fffxcx:0.3",
        "",
        "",
        "cf",
    ],
    [
        "caves",
        "xxxxxx:3 oooooo:2 ooxxxx:0.5 oooxxx:1 ooooxx:0.5 oxxoxx:0.1 oxoxxx:0.1 ooooox:0.1 oxxxxx:0.05",
        "",
        "",
        "o",
    ],
    [
        "pipes",
        "pxxpxx:1 pxpxxx:1 ppxxxx:0.3 pxpxpx:0.3 ppxpxx:0.2 pxxpxp:0.2 pxxxxx:0.2",
        "",
        "p",
        "",
    ],
    [
        "streets",
        "sxxsxx:2 sxsxxx:1 ssxxxx:0.2 sxsxsx:0.5 ssxssx:0.4 ssxsxx:0.2 sxxxxx:0.3",
        "",
        "",
        "s",
    ],
    ["slopes", "llllll:500 hhhhhh:500 hhhlll:26 hlllll:6 lhhhhh:6", "", "", ""],
];

/// One of the sets. Its twin has the same tiles, with each wet socket dry and each socket of a
/// network wet.
fn file([_, tiles, mates, wet, network]: [&str; 5], is_twin: bool) -> Value {
    let names = |letters: &str| Vec::from_iter(letters.chars().map(String::from));
    let tile = |word: &str| {
        let (sockets, rest) = word.split_once(':').unwrap();
        let (weight, channel) = rest.split_once('/').unwrap_or((rest, ""));
        let sides = Vec::from_iter(channel.bytes().map(|digit| digit - b'0'));
        let channels = Vec::from_iter((!sides.is_empty()).then_some(sides));
        json!({"id": sockets, "sockets": names(sockets), "weight": weight.parse::<f64>().unwrap(), "channels": channels})
    };
    let wet = if is_twin { network } else { wet };
    let mut dry =
        Vec::from_iter(tiles.chars().filter(|&at| at.is_alphabetic() && !wet.contains(at)));
    dry.sort_unstable();
    dry.dedup();
    let networks = (!network.is_empty() && !is_twin).then(|| json!({"sockets": names(network)}));
    json!({
        "extra_sockets": dry,
        "extra_wet_sockets": names(wet),
        "mates": Vec::from_iter(mates.split_whitespace().map(names)),
        "defaults": {"networks": Vec::from_iter(networks)},
        "tiles": Vec::from_iter(tiles.split_whitespace().map(tile)),
    })
}

/// Each set with its name and its twin.
pub(crate) fn foreign() -> impl Iterator<Item = (&'static str, TileSet, TileSet)> {
    let load = |set, is_twin| TileSet::from_json(file(set, is_twin).to_string()).unwrap();
    SETS.into_iter().map(move |set| (set[0], load(set, false), load(set, true)))
}
