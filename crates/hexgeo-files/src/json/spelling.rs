//! Comparing words as people type them.

fn is_separator(c: char) -> bool {
    c == '_' || c == '-' || c.is_whitespace()
}

/// The word in lower case, without separators.
fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|&c| !is_separator(c)).map(|c| c.to_ascii_lowercase())
}

/// Whether two words differ only in case and separators, as `north_east` and `NorthEast` do.
pub fn same_word(a: &str, b: &str) -> bool {
    a == b || letters(a).eq(letters(b))
}

/// The candidate that `word` is most likely a misspelling of, if any is near. The first wins a tie.
/// Failing that, it is the only candidate of which `word` is a part.
///
/// A key that merely shares a word with the one that was typed means something else, and taking that
/// advice would change the result, so `hit_percent` is not near `uphill_percent`.
pub fn nearest<'c>(word: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    // The bound keeps a huge word from taking quadratic time.
    let plain = |word| letters(word).take(64).collect::<String>();
    let typed = plain(word);
    let (mut best, mut wholes) = (None, Vec::new());
    for candidate in candidates {
        let known = plain(candidate);
        let distance = strsim::osa_distance(&typed, &known);
        let is_slip = distance <= 2
            && distance < typed.len().max(known.len())
            && (distance <= 1 || differing_letters(word, candidate) >= 6);
        if is_slip && best.is_none_or(|(least, _)| distance < least) {
            best = Some((distance, candidate));
        } else if typed.len() >= 4 && known.contains(&typed) && wholes.len() < 2 {
            wholes.push(candidate);
        }
    }
    best.map(|(_, candidate)| candidate).or(wholes.first().copied().filter(|_| wholes.len() == 1))
}

/// The letters of the longer of two names, without the words that both have.
fn differing_letters(a: &str, b: &str) -> usize {
    let words = |name| str::split(name, is_separator).take(16);
    let own = |a, b| {
        let own = words(a).filter(|word| !words(b).any(|other| same_word(word, other)));
        own.map(str::len).sum::<usize>()
    };
    own(a, b).max(own(b, a))
}

/// The spellings in an entry such as `"id|TileId"`; the first is the one that we write.
pub(crate) fn spellings(entry: &str) -> impl Iterator<Item = &str> {
    entry.split('|')
}

pub(crate) fn canonical(entry: &str) -> &str {
    entry.split_once('|').map_or(entry, |(first, _)| first)
}

pub(crate) fn matches(entry: &str, word: &str) -> bool {
    entry == word || spellings(entry).any(|spelling| same_word(spelling, word))
}

/// `a, b or c`, cut short if there are very many.
pub fn list<'c>(words: impl IntoIterator<Item = &'c str>) -> String {
    const MOST: usize = 24;
    let words = words.into_iter().take(MOST + 1);
    let words: Vec<_> = words.map(|word| crate::text::shortened(word, 60)).collect();
    match words.as_slice() {
        [] => "nothing".to_owned(),
        [only] => only.to_string(),
        [most @ .., _] if most.len() == MOST => format!("{}, …", most.join(", ")),
        [most @ .., last] => format!("{} or {last}", most.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn only_near_spellings_are_suggested() {
        let keys =
            ["uphill_percent", "attack_cost", "attack_percent", "max_range", "range", "solid_bank"];
        for (typed, meant) in [
            ("uphil_precent", Some("uphill_percent")),
            ("AtackCost", Some("attack_cost")),
            ("rnage", Some("range")),
            ("solid", Some("solid_bank")),
            ("hit_percent", None),
            ("min_range", None),
            ("move_range", None),
            ("attack", None),
        ] {
            assert_eq!(nearest(typed, keys), meant, "{typed}");
        }
    }
}
