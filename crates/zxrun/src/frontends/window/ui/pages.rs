//! What each page of the menu offers.

use std::path::{Path, PathBuf};

use zx_machine::Key;
use zx_model::Hardware;
use zx_session::{
    Action, Controls, ControlsSource, Edit, Host, Joystick, Settings, Speed, StateView, Thumbnail, files, states_in,
};

use super::cheats::{CheatPage, Deed, Offer};
use super::remembered;
use super::view::View;
use crate::built_in;
use crate::disk::Disk;
use crate::frontends::frontend::{Owner, Request};

const MACHINES: [Hardware; 5] =
    [Hardware::Zx81, Hardware::Ts1000, Hardware::Spectrum48, Hardware::Spectrum128, Hardware::Ts2068];
const SPEEDS: [(&str, &str); 7] = [
    ("0.25", "A quarter"),
    ("0.5", "Half"),
    ("1", "The original's"),
    ("2", "Twice"),
    ("4", "Four times"),
    ("10", "Ten times"),
    ("max", "As fast as it can"),
];
/// Up, down, left, right and fire. Where there are none, they are the arrows and SPACE.
const PLAYERS_KEYS: [(&str, &str); 3] = [("", ""), ("", "wsad "), ("", "qaop ")];
const GAMES_KEYS: [(&str, &str); 5] = [
    ("Kempston, Timex or cursor keys", ""),
    ("Cursor joystick", "76580"),
    ("Sinclair joystick 1", "98670"),
    ("Sinclair joystick 2", "43125"),
    ("Keys", "qaop "),
];
pub const DIRECTIONS: [&str; 5] = ["up", "down", "left", "right", "fire"];

#[derive(Clone, Default, PartialEq)]
pub enum Page {
    #[default]
    Main,
    /// A folder, and whether a file from it only goes into the deck.
    Files(PathBuf, bool),
    Recent,
    Demos,
    Machine,
    Speed,
    Tape,
    Cheats(CheatPage),
    States,
    /// The states again, to choose one to delete.
    Deleting,
    /// One of them, by its name.
    Confirming(String),
    Joystick,
    Keys(Side),
    /// One side of the joystick, and the keys that the user has pressed for it so far.
    Defining(Side, Vec<Key>),
    /// What the game gets for one of the five.
    DefiningOne(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Player,
    Game,
}

#[derive(Clone)]
pub enum Choice {
    Page(Page),
    Request(Request),
    Action(Action),
}

pub struct Item {
    pub label: String,
    /// A key that does the same, or the present value.
    pub detail: String,
    pub is_ticked: bool,
    pub choice: Choice,
    /// A program or a state has a place for a picture, and mostly one to put there.
    pub picture: Option<Option<Thumbnail>>,
}

fn item(label: impl ToString, detail: impl ToString, choice: Choice) -> Item {
    Item { label: label.to_string(), detail: detail.to_string(), is_ticked: false, choice, picture: None }
}

fn ticked(is_ticked: bool, item: Item) -> Item {
    Item { is_ticked, ..item }
}

pub fn offered((label, detail, is_ticked, deed): Offer) -> Item {
    let choice = match deed {
        Deed::Page(page) => Choice::Page(Page::Cheats(page)),
        Deed::Command(command) => Choice::Request(Request::Debug(command)),
    };
    Item { label, detail, is_ticked, choice, picture: None }
}

impl Side {
    fn has(self, keys: [Key; 5], joystick: Joystick) -> bool {
        if self == Side::Player { joystick.keys == keys } else { joystick.presses == keys.map(Some) }
    }

    pub fn request(self, keys: [Key; 5], mut settings: Settings) -> Request {
        match self {
            Side::Player => settings.joystick.keys = keys,
            Side::Game => settings.joystick.presses = keys.map(Some),
        }
        Request::Adjust(settings)
    }
}

pub fn key_name(key: Key) -> String {
    match key {
        Key::Char(' ') => "Space".to_owned(),
        Key::Char(typed) => typed.to_uppercase().collect(),
        Key::Up => "↑".to_owned(),
        Key::Down => "↓".to_owned(),
        Key::Left => "←".to_owned(),
        Key::Right => "→".to_owned(),
        Key::CapsShift | Key::SymbolShift => Host::Window.key_for(Action::Press(key)).to_owned(),
        other => format!("{other:?}"),
    }
}

fn key_names(keys: [Key; 5]) -> String {
    keys.map(key_name).join(" ")
}

impl Page {
    pub fn title(&self, view: &View) -> String {
        match self {
            Page::Main => "zxrun",
            Page::Files(folder, _) => return files::name(folder),
            Page::Recent => "Recent programs",
            Page::States => "Restore a state",
            Page::Deleting => "Delete a state",
            Page::Confirming(_) => "Delete it for good?",
            Page::DefiningOne(at) => return format!("Press the key that the game gets for {}", DIRECTIONS[*at]),
            Page::Demos => "Demos",
            Page::Machine => "Machine",
            Page::Speed => "Speed",
            Page::Tape => "Wind the tape to a block",
            Page::Cheats(page) => return page.title(&view.cheats),
            Page::Joystick => "Joystick",
            Page::Keys(Side::Player) => "The keys that you press",
            Page::Keys(Side::Game) => "The keys that the game gets",
            Page::Defining(_, keys) => return format!("Press the key for {}", DIRECTIONS[keys.len()]),
        }
        .to_owned()
    }

    pub fn items(&self, view: &View, owner: Owner) -> Vec<Item> {
        let mut settings = view.settings;
        match self {
            Page::Main => main(view, owner),
            Page::Files(folder, is_for_deck) => folder_items(folder, *is_for_deck),
            Page::Recent => Vec::from_iter(remembered::recent().into_iter().map(|recent| {
                let (name, when) = (remembered::name_of(&recent), remembered::how_long_ago(recent.date));
                let open = item(name, when, Choice::Request(Request::Open(recent.path, recent.program)));
                Item { picture: Some(recent.latest.and_then(|state| state.thumbnail)), ..open }
            })),
            Page::States => {
                let states = state_items(view, |name| Choice::Request(Request::RestoreState(name)));
                let delete = (!states.is_empty()).then(|| item("Delete a state", "", Choice::Page(Page::Deleting)));
                let last = action("The one that was saved last", Action::RestoreState);
                [last].into_iter().chain(states).chain(delete).collect()
            }
            Page::Deleting => state_items(view, |name| Choice::Page(Page::Confirming(name))),
            Page::Confirming(name) => {
                let mut states = state_items(view, |name| Choice::Request(Request::DeleteState(name)));
                states.retain(|it| matches!(&it.choice, Choice::Request(Request::DeleteState(own)) if own == name));
                states
            }
            Page::Demos => Vec::from_iter(zx_programs::ALL.iter().map(|program| {
                item(program.name, program.summary, Choice::Request(Request::Open(built_in::path(program.name), None)))
            })),
            Page::Machine => Vec::from_iter(MACHINES.map(|hardware| {
                ticked(hardware == view.hardware, item(hardware, "", Choice::Request(Request::Machine(hardware))))
            })),
            Page::Speed => Vec::from_iter(SPEEDS.into_iter().map(|(factor, label)| {
                settings.speed = factor.parse().unwrap_or(Speed::ORIGINAL);
                ticked(settings == view.settings, item(label, factor, Choice::Request(Request::Adjust(settings))))
            })),
            Page::Tape => {
                let blocks = view.tape.blocks.iter().enumerate().map(|(at, (number, what))| {
                    let wind = Choice::Request(Request::Wind(*number));
                    ticked(at == view.tape.played, item(format!("{}  {what}", at + 1), "", wind))
                });
                let insert = item("Insert a tape", "", Choice::Page(Page::Files(here(), true)));
                blocks.chain((owner == Owner::User).then_some(insert)).collect()
            }
            Page::Cheats(page) => page.offers(&view.cheats).into_iter().map(offered).collect(),
            Page::Joystick => joystick_items(view),
            Page::Keys(side) => {
                let sets = if *side == Side::Player { &PLAYERS_KEYS[..] } else { &GAMES_KEYS };
                let sets = sets.iter().map(|&(label, letters)| {
                    let keys = Vec::from_iter(letters.chars().map(Key::Char)).try_into().unwrap_or(Joystick::ARROWS);
                    let names = key_names(keys);
                    let choice = Choice::Request(side.request(keys, settings));
                    let set = if label.is_empty() { item(names, "", choice) } else { item(label, names, choice) };
                    ticked(side.has(keys, settings.joystick), set)
                });
                sets.chain([item("Other keys", "", Choice::Page(Page::Defining(*side, Vec::new())))]).collect()
            }
            Page::Defining(..) | Page::DefiningOne(_) => Vec::new(),
        }
    }
}

fn action(label: &str, action: Action) -> Item {
    item(label, Host::Window.key_for(action), Choice::Action(action))
}

fn state_items(view: &View, choice: fn(String) -> Choice) -> Vec<Item> {
    let states = view.state_folder.iter().flat_map(|folder| states_in(&Disk::ReadOnly, folder));
    let pictured = |state: StateView| {
        let plain = item(remembered::title_of(&state), remembered::detail_of(&state), choice(state.name));
        Item { picture: Some(state.thumbnail), ..plain }
    };
    states.map(pictured).collect()
}

/// Both sides, each of the five by itself, and the other keys that the program reads, which are a gamepad's buttons.
fn joystick_items(view: &View) -> Vec<Item> {
    let Controls { five, buttons, source } = &view.controls;
    let mut settings = view.settings;
    let source = match source {
        ControlsSource::Player => "as you have set",
        ControlsSource::Author => "as the listing says",
        ControlsSource::Found => "as zxrun has found",
        ControlsSource::Usual => "the cursor keys and the joystick",
    };
    let mut items = vec![
        item("You press", key_names(settings.joystick.keys), Choice::Page(Page::Keys(Side::Player))),
        item("The game gets", source, Choice::Page(Page::Keys(Side::Game))),
    ];
    items.extend(five.iter().zip(DIRECTIONS).enumerate().map(|(at, (binding, direction))| {
        let label = binding.as_ref().map_or("nothing", |binding| &binding.label);
        item(format!("For {direction}"), label, Choice::Page(Page::DefiningOne(at)))
    }));
    settings.joystick.presses = [None; 5];
    let others = Vec::from_iter(buttons.iter().map(|binding| binding.label.as_str())).join(" ");
    let detail = if others.is_empty() { others } else { format!("its other keys: {others}") };
    let automatic = item("Let zxrun find them", detail, Choice::Request(Request::Adjust(settings)));
    items.push(ticked(settings == view.settings, automatic));
    items
}

fn here() -> PathBuf {
    std::env::current_dir().ok().or_else(dirs::home_dir).unwrap_or_default()
}

fn main(view: &View, owner: Owner) -> Vec<Item> {
    let settings = &view.settings;
    let mut items = Vec::from_iter(view.offer.as_ref().map(|_| action("Go on from where you left it", Action::GoOn)));
    if owner == Owner::User {
        items.extend([
            item("Open a file", "", Choice::Page(Page::Files(here(), false))),
            item("Recent programs", "", Choice::Page(Page::Recent)),
            item("Demos", "", Choice::Page(Page::Demos)),
            item("Machine", view.hardware, Choice::Page(Page::Machine)),
            item("Start the file again", "", Choice::Request(Request::Restart)),
            item("Reset", "", Choice::Request(Request::Reset)),
        ]);
    }
    items.extend([
        item("Speed", settings.speed, Choice::Page(Page::Speed)),
        item("Tape", "", Choice::Page(Page::Tape)),
        item("Joystick", key_names(settings.joystick.keys), Choice::Page(Page::Joystick)),
    ]);
    if owner == Owner::User {
        let count = view.cheats.cheats.iter().filter(|cheat| cheat.is_on).count();
        let detail = if view.cheats.cheats.is_empty() {
            String::new()
        } else {
            format!("{count} of {} on", view.cheats.cheats.len())
        };
        items.push(item("Cheats", detail, Choice::Page(Page::Cheats(CheatPage::Trainers))));
        items.push(item("Write a replay of this run", "", Choice::Request(Request::SaveReplay)));
    }
    let other_look = Settings { has_television_look: !settings.has_television_look, ..*settings };
    items.extend([
        action("Save the state", Action::SaveState),
        item("Restore a state", "", Choice::Page(Page::States)),
        action("Screenshot", Action::Screenshot),
        action("Keyboard", Action::Help),
        ticked(settings.has_keyword_entry, action("Keywords by single keys", Action::Edit(Edit::Keywords))),
        ticked(!settings.is_muted, action("Sound", Action::Mute)),
        ticked(settings.has_television_look, item("Television look", "", Choice::Request(Request::Adjust(other_look)))),
        action("Debugger", Action::BreakIn),
        action("Full screen", Action::FullScreen),
        item("Quit", "", Choice::Action(Action::Close)),
    ]);
    items
}

/// What a path leads to, if it is a folder or an ordinary file.
pub fn path_item(label: String, path: PathBuf, is_for_deck: bool) -> Option<Item> {
    let kind = path.metadata().ok()?;
    match (kind.is_dir(), is_for_deck) {
        (true, _) => Some(item(label, "", Choice::Page(Page::Files(path.canonicalize().ok()?, is_for_deck)))),
        _ if !kind.is_file() => None,
        (false, true) => Some(item(label, "", Choice::Request(Request::Insert(path)))),
        (false, false) => Some(item(label, "", Choice::Request(Request::Open(path, None)))),
    }
}

fn folder_items(folder: &Path, is_for_deck: bool) -> Vec<Item> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let named = entries.map(|entry| (files::name(Path::new(&entry.file_name())), entry.path()));
    let shown = named.filter(|(name, _)| !name.starts_with('.'));
    let mut items = Vec::from_iter(shown.filter_map(|(name, path)| path_item(name, path, is_for_deck)));
    items.sort_by_cached_key(|item| (!matches!(item.choice, Choice::Page(_)), item.label.to_lowercase()));
    items.splice(..0, folder.parent().and_then(|parent| path_item("..".to_owned(), parent.to_owned(), is_for_deck)));
    items
}
