//! The menu's pages of trainers, and those that find a new one.

use zx_session::CheatsView;

/// The names that are offered for a new trainer.
const NAMES: [&str; 4] = ["Infinite lives", "Infinite energy", "Infinite time", "Infinite ammunition"];

#[derive(Clone, Copy, PartialEq)]
pub enum CheatPage {
    Trainers,
    /// The value for a trainer, by its number.
    Value(usize),
    Counts,
    Findings,
    /// What to do with a finding, by its number.
    Finding(usize),
}

/// What an item does.
pub enum Deed {
    Page(CheatPage),
    /// One of the debugger's commands.
    Command(String),
}

/// A label, its detail, whether it is ticked, and what it does.
pub type Offer = (String, String, bool, Deed);

fn command(label: String, command: String) -> Offer {
    (label, String::new(), false, Deed::Command(command))
}

fn count_change(from: u8, to: u8) -> Offer {
    command(format!("From {from} to {to}"), format!("cheat {from} {to}"))
}

fn keep(number: usize, name: &str) -> Offer {
    command(format!("Keep it as “{name}”"), format!("cheat keep {number} {name}"))
}

impl CheatPage {
    pub fn title(self, view: &CheatsView) -> String {
        match self {
            CheatPage::Trainers => "Cheats".to_owned(),
            CheatPage::Value(_) => "The value for this trainer".to_owned(),
            CheatPage::Counts => "How has the count just changed?".to_owned(),
            CheatPage::Findings => "What changed, the likeliest first".to_owned(),
            CheatPage::Finding(number) => {
                view.findings.get(number - 1).and_then(|(_, poke)| poke.clone()).unwrap_or_default()
            }
        }
    }

    /// What may be typed there, if that is more than part of a label.
    pub fn hint(self) -> Option<&'static str> {
        match self {
            CheatPage::Value(_) => Some("Choose one, or type a number from 0 to 255"),
            CheatPage::Counts => Some("Lose a life first. For another change, type its two numbers"),
            CheatPage::Finding(_) => Some("It is kept in a .pok file. You can type another name"),
            CheatPage::Trainers | CheatPage::Findings => None,
        }
    }

    pub fn offers(self, view: &CheatsView) -> Vec<Offer> {
        match self {
            CheatPage::Trainers => {
                let trainers = view.cheats.iter().zip(1..).map(|(cheat, number)| {
                    let deed = match cheat.is_on {
                        true => Deed::Command(format!("cheat off {number}")),
                        false if cheat.trainer.needs_value() => Deed::Page(CheatPage::Value(number)),
                        false => Deed::Command(format!("cheat on {number}")),
                    };
                    let detail = match &cheat.trainer.pokes[..] {
                        [poke] => poke.to_string(),
                        pokes => format!("{} POKEs", pokes.len()),
                    };
                    (cheat.trainer.name.clone(), detail, cheat.is_on, deed)
                });
                let page = |label: &str, page| (label.to_owned(), String::new(), false, Deed::Page(page));
                let again = (!view.findings.is_empty()).then(|| page("What was last found", CheatPage::Findings));
                trainers.chain([page("Find a cheat", CheatPage::Counts)]).chain(again).collect()
            }
            CheatPage::Value(number) => Vec::from_iter(
                [3, 5, 9, 99, 255].map(|value| command(value.to_string(), format!("cheat on {number} {value}"))),
            ),
            CheatPage::Counts => Vec::from_iter([3, 2, 1, 4, 5, 6, 7, 8, 9].map(|from| count_change(from, from - 1))),
            CheatPage::Findings => {
                let findings = view.findings.iter().zip(1..).filter_map(|((change, poke), number)| {
                    Some((change.clone(), poke.clone()?, false, Deed::Page(CheatPage::Finding(number))))
                });
                findings.collect()
            }
            CheatPage::Finding(number) => {
                let only_try = command("Try it".to_owned(), format!("cheat try {number}"));
                [only_try].into_iter().chain(NAMES.map(|name| keep(number, name))).collect()
            }
        }
    }

    /// What the user's own words ask for.
    pub fn typed(self, text: &str) -> Option<Offer> {
        let numbers = text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).map(str::parse::<u8>);
        match (self, &numbers.collect::<Result<Vec<_>, _>>().unwrap_or_default()[..]) {
            (CheatPage::Value(number), &[value]) => {
                Some(command(value.to_string(), format!("cheat on {number} {value}")))
            }
            (CheatPage::Counts, &[from, to]) if from != to => Some(count_change(from, to)),
            (CheatPage::Finding(number), _) if !text.trim().is_empty() => Some(keep(number, text.trim())),
            _ => None,
        }
    }
}
