//! How readily one piece of text is taken for another.

/// How unlikely something is. Costs add up, as the logarithms of odds do.
pub type Cost = u32;

/// The most that one character costs when it is taken for another of its shape.
pub const LOOK_ALIKE: Cost = 3;
/// A space that is put into a word, or left out of one.
pub const SPACE: Cost = 4;
/// A character that is wrong, lost, added, or swapped with the next.
pub const TYPO: Cost = 7;

/// Characters of one shape, with the cost of taking one for another. The cheapest come first.
const SHAPES: &[(Cost, &[&str])] = &[
    (1, &["0OØø∅", "0@", "1lI|", "S$", "5S", "8B", "2Z", "6G"]),
    (2, &["0Oo@Øø", "1lIi!|", "5Ss$§", "2Zz", "6b", "9gq"]),
    (LOOK_ALIKE, &["0ODQ©®°θΘ", "1I][L", "7T", "4A", "8B&ß", "EF£", "CG", "OC", "PR", "UV", "MNH"]),
];

/// Pairs of characters that are taken for one.
const LIGATURES: [(&str, char); 5] = [("rn", 'm'), ("RN", 'M'), ("VV", 'W'), ("vv", 'w'), ("cl", 'd')];

pub fn look_alike(seen: char, meant: char) -> Option<Cost> {
    static ASCII: std::sync::LazyLock<Vec<Option<Cost>>> = std::sync::LazyLock::new(|| {
        (0..128 * 128).map(|at| search((at / 128) as u8 as char, (at % 128) as u8 as char)).collect()
    });
    fn search(seen: char, meant: char) -> Option<Cost> {
        let has_both = |shape: &&str| shape.contains(seen) && shape.contains(meant);
        if seen == meant {
            Some(0)
        } else {
            SHAPES.iter().find(|(_, shapes)| shapes.iter().any(has_both)).map(|it| it.0)
        }
    }
    if seen.is_ascii() && meant.is_ascii() { ASCII[seen as usize * 128 + meant as usize] } else { search(seen, meant) }
}

/// The digit that a character is likeliest to be.
pub fn digit(seen: char) -> Option<(Cost, char)> {
    ('0'..='9').filter_map(|digit| Some((look_alike(seen, digit)?, digit))).min()
}

/// The number that a word looks like. A scan that misreads one digit misreads them all, so the worst sets the cost.
pub fn number(word: &str) -> Option<(Cost, String)> {
    let mut cost = 0;
    let mut digits = String::new();
    for seen in word.chars() {
        let (own, digit) = digit(seen)?;
        cost = cost.max(own);
        digits.push(digit);
    }
    Some((cost, digits))
}

/// Whether a character can be part of a word, or be a misreading of such a part.
pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || "$@|!§∅©®°&".contains(c)
}

/// A word that the start of a text may have been.
pub struct Matcher<'a> {
    pub meant: &'a str,
    /// Whether the word may have been printed in either case, as a keyword may.
    pub is_any_case: bool,
}

impl Matcher<'_> {
    /// Each length of the start of `seen` that could be the word, with the least cost. It allows one typo.
    pub fn prefixes(&self, seen: &str) -> Vec<(usize, Cost)> {
        let mut ends = Vec::new();
        self.walk(seen, self.meant, 0, &mut |rest, cost| ends.push((seen.len() - rest.len(), cost)));
        ends.sort_unstable();
        ends.dedup_by_key(|(length, _)| *length);
        ends
    }

    pub fn whole(&self, seen: &str) -> Option<Cost> {
        self.prefixes(seen).last().filter(|(length, _)| *length == seen.len()).map(|&(_, cost)| cost)
    }

    fn character(&self, seen: char, meant: char) -> Option<Cost> {
        if seen.eq_ignore_ascii_case(&meant) {
            return Some(0);
        }
        let other = if meant.is_ascii_lowercase() { meant.to_ascii_uppercase() } else { meant.to_ascii_lowercase() };
        let in_other_case = look_alike(seen, other).map(|cost| if self.is_any_case { cost } else { cost + LOOK_ALIKE });
        look_alike(seen, meant).into_iter().chain(in_other_case).min()
    }

    fn walk<'s>(&self, seen: &'s str, meant: &str, cost: Cost, found: &mut impl FnMut(&'s str, Cost)) {
        if cost > TYPO + LOOK_ALIKE {
            return;
        }
        let mut seen_rest = seen.chars();
        let mut meant_rest = meant.chars();
        let first = seen_rest.next();
        let is_letter = first.is_some_and(is_in_word);
        let Some(wanted) = meant_rest.next() else {
            found(seen, cost);
            if is_letter && cost <= LOOK_ALIKE {
                found(seen_rest.as_str(), cost + TYPO);
            }
            return;
        };
        let [seen_rest, meant_rest] = [seen_rest.as_str(), meant_rest.as_str()];
        let seen_rest = &seen[seen.len() - seen_rest.len()..];
        if wanted == ' ' {
            return self.walk(seen.trim_start_matches(' '), meant_rest, cost, found);
        }
        let is_within = meant.len() < self.meant.len();
        let own = first.and_then(|first| self.character(first, wanted));
        if let Some(own) = own {
            self.walk(seen_rest, meant_rest, cost + own, found);
        }
        for (pair, _) in LIGATURES.iter().filter(|(_, single)| single.eq_ignore_ascii_case(&wanted)) {
            if let Some(rest) = seen.strip_prefix(pair) {
                self.walk(rest, meant_rest, cost + LOOK_ALIKE, found);
            }
        }
        if is_within && first.is_some_and(|first| " .'-_,".contains(first)) {
            self.walk(seen_rest, meant, cost + if first == Some(' ') { SPACE } else { TYPO }, found);
        }
        if cost > LOOK_ALIKE {
            return;
        }
        self.walk(seen, meant_rest, cost + TYPO, found);
        if let Some(first) = first.filter(|_| is_letter) {
            self.walk(seen_rest, meant, cost + TYPO, found);
            self.walk(seen_rest, meant_rest, cost + TYPO, found);
            let is_swapped = seen_rest.starts_with(|next: char| next.eq_ignore_ascii_case(&wanted))
                && meant_rest.starts_with(|next: char| next.eq_ignore_ascii_case(&first));
            if is_swapped {
                self.walk(&seen_rest[1..], &meant_rest[1..], cost + TYPO - 1, found);
            }
        }
    }
}
