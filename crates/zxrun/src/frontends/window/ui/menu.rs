//! The menu: a page at a time, by arrows, by typing part of a name, or by the mouse.

use zx_machine::Key;
use zx_session::{Action, Edit, Host, printable};

use super::area::Area;
use super::canvas::{Canvas, Style, Target};
use super::cheats::CheatPage;
use super::colour;
use super::pages::{self, Choice, Item, Page};
use super::remembered;
use super::view::View;
use crate::frontends::frontend::{Owner, Request};

const WIDTH: f32 = 620.0;
const ROW: f32 = 29.0;
/// A row that has a picture is as high as this many.
const PICTURE_ROWS: usize = 3;
const HEADING: f32 = 46.0;
const FOOT: f32 = 34.0;
const MOST_ROWS: usize = 21;
const LONGEST_FILTER: usize = 1024;

pub enum Outcome {
    Open,
    Closed,
    /// The choice is never a page, since the menu opens those itself.
    Chosen(Choice),
}

#[derive(Default)]
pub struct Menu {
    owner: Owner,
    page: Page,
    /// The pages that led here, each with its selection.
    trail: Vec<(Page, usize)>,
    items: Vec<Item>,
    filter: String,
    /// What the filter itself asks for, such as the file at a path.
    typed: Option<Item>,
    selected: usize,
    first_shown: usize,
}

impl Menu {
    pub fn new(page: Page, view: &View, owner: Owner) -> Menu {
        let items = page.items(view, owner);
        let ticked = items
            .iter()
            .position(|item| item.is_ticked && !matches!(page, Page::Main | Page::Cheats(_) | Page::Joystick));
        Menu { owner, page, items, selected: ticked.unwrap_or(0), ..Menu::default() }
    }

    fn show(&mut self, page: Page, view: &View) {
        *self = Menu { trail: std::mem::take(&mut self.trail), ..Menu::new(page, view, self.owner) };
    }

    /// The items that begin with the filter, and then the items that contain it.
    fn shown(&self) -> Vec<&Item> {
        let filter = self.filter.to_lowercase();
        let mut found =
            Vec::from_iter(self.items.iter().filter_map(|it| Some((it.label.to_lowercase().find(&filter)?, it))));
        found.sort_by_key(|&(at, _)| at > 0);
        let mut shown = Vec::from_iter(found.into_iter().map(|(_, item)| item));
        // A name for a new trainer may be the start of an item's.
        let place = if matches!(self.page, Page::Cheats(CheatPage::Finding(_))) { shown.len() } else { 0 };
        shown.splice(place..place, &self.typed);
        shown
    }

    pub fn select(&mut self, place: usize) {
        self.selected = place.min(self.shown().len().saturating_sub(1));
    }

    pub fn move_by(&mut self, rows: isize) {
        self.select(self.selected.saturating_add_signed(rows));
    }

    pub fn choose(&mut self, view: &View) -> Outcome {
        match self.shown().get(self.selected).map(|item| item.choice.clone()) {
            Some(Choice::Page(page)) => {
                // Going back from any folder leaves the files.
                if !matches!(self.page, Page::Files(..)) {
                    self.trail.push((self.page.clone(), if self.filter.is_empty() { self.selected } else { 0 }));
                }
                self.show(page, view);
                Outcome::Open
            }
            Some(choice) => Outcome::Chosen(choice),
            None => Outcome::Open,
        }
    }

    pub fn back(&mut self, view: &View) -> Outcome {
        let Some((page, selected)) = self.trail.pop() else { return Outcome::Closed };
        self.show(page, view);
        self.selected = selected;
        Outcome::Open
    }

    pub fn take_key(&mut self, action: Action, view: &View) -> Outcome {
        let pressed = match action {
            Action::Press(Key::Char(typed)) => Some(Key::Char(typed.to_ascii_lowercase())),
            Action::Press(key) if key != Key::Break => Some(key),
            _ => None,
        };
        if let (Page::DefiningOne(at), Some(key)) = (&self.page, pressed) {
            let mut settings = view.settings;
            settings.joystick.presses[*at] = Some(key);
            return Outcome::Chosen(Choice::Request(Request::Adjust(settings)));
        }
        if let (Page::Defining(side, keys), Some(key)) = (&mut self.page, pressed) {
            if !keys.contains(&key) {
                keys.push(key);
            }
            let request = keys[..].try_into().map(|keys| side.request(keys, view.settings));
            return request.map_or(Outcome::Open, |request| Outcome::Chosen(Choice::Request(request)));
        }
        let count = self.shown().len().max(1);
        match action {
            Action::Press(Key::Up) => self.select((self.selected + count - 1) % count),
            Action::Press(Key::Down) => self.select((self.selected + 1) % count),
            Action::Edit(Edit::PageUp) => self.move_by(-(MOST_ROWS as isize)),
            Action::Edit(Edit::PageDown) => self.move_by(MOST_ROWS as isize),
            Action::Edit(Edit::Home) => self.select(0),
            Action::Edit(Edit::End) => self.select(usize::MAX),
            Action::Press(Key::Enter | Key::Right) => return self.choose(view),
            Action::Press(Key::Delete) if self.filter.pop().is_some() => self.refilter(),
            Action::Press(Key::Left | Key::Break) => return self.back(view),
            Action::Press(Key::Char(typed)) | Action::Paste(typed @ ' '..) if self.filter.len() < LONGEST_FILTER => {
                self.filter.push(typed);
                self.refilter();
            }
            _ => {}
        }
        Outcome::Open
    }

    fn refilter(&mut self) {
        self.selected = 0;
        if let Page::Cheats(page) = self.page {
            self.typed = page.typed(&self.filter).map(pages::offered);
        }
        if let Page::Files(folder, is_for_deck) = &self.page {
            let in_home = self.filter.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
            let path = Some(in_home.unwrap_or_else(|| folder.join(&self.filter)));
            let path = path.filter(|_| self.filter.contains(std::path::is_separator));
            self.typed = path.and_then(|path| pages::path_item(self.filter.clone(), path, *is_for_deck));
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas<'_>, area: Area, view: &View) {
        canvas.dim(area);
        canvas.target(area, Target::Action(Action::Menu));
        let rows = self.items.iter().map(rows_of).sum::<usize>().clamp(2, MOST_ROWS) as f32;
        let card = area.inset(8.0, 8.0).middle(WIDTH, HEADING + rows * ROW + FOOT + 1.0);
        canvas.rounded(card, 10.0, colour::PANEL);
        canvas.target(card, Target::Nothing);
        let (heading, rest) = card.inset(10.0, 0.0).split_top(HEADING);
        let (list, foot) = rest.split_bottom(FOOT);
        let (title, back) = heading.inset(8.0, 10.0).split_right(84.0);
        let key = Host::Window.key_for(Action::Press(Key::Break));
        canvas.button(back, key, if self.trail.is_empty() { "Close" } else { "Back" }, Target::MenuBack);
        draw_title(canvas, title.split_right(8.0).0, &printable(&self.page.title(view)));

        let room = list.rows(ROW).len().max(1);
        let heights = Vec::from_iter(self.shown().into_iter().map(rows_of));
        let fitting = heights.iter().take(self.selected + 1).rev().scan(0, |sum, rows| {
            *sum += rows;
            (*sum <= room).then_some(())
        });
        self.first_shown = self.first_shown.clamp(self.selected + 1 - fitting.count().max(1), self.selected);
        let shown = self.shown();
        let mut rest = list;
        for (place, item) in shown.iter().enumerate().skip(self.first_shown) {
            let height = rows_of(item) as f32 * ROW;
            if height > rest.height + 0.5 {
                break;
            }
            let row;
            (row, rest) = rest.split_top(height);
            canvas.target(row, Target::Item(place));
            if place == self.selected {
                canvas.rounded(row, 5.0, colour::CHOSEN);
            }
            draw_item(canvas, row, item, place == self.selected);
        }
        let (hint, ink) = match (&self.page, self.filter.as_str()) {
            (Page::Defining(..), _) => ("Up, down, left, right and fire, in turn".to_owned(), colour::FAINT),
            (Page::DefiningOne(_), _) => ("Any key but Esc".to_owned(), colour::FAINT),
            (Page::Recent, "") if shown.is_empty() => ("Programs that you play will be here".to_owned(), colour::FAINT),
            (Page::Files(..), "") => ("Type part of a name, or a path".to_owned(), colour::FAINT),
            (Page::Cheats(page), "") if let Some(hint) = page.hint() => (hint.to_owned(), colour::FAINT),
            (_, "") => ("Arrows and Enter choose, or type part of a name".to_owned(), colour::FAINT),
            (_, filter) if shown.is_empty() => (format!("Nothing here has “{}”", printable(filter)), colour::FAULT),
            (_, filter) => (printable(filter), colour::CHANGED),
        };
        canvas.text(foot.inset(8.0, 0.0), &hint, Style::plain(12.0, ink));
        if heights.iter().sum::<usize>() > room {
            let count = format!("{} of {}", self.selected + 1, shown.len());
            canvas.text(foot.inset(8.0, 0.0), &count, Style::plain(12.0, colour::FAINT).right());
        }
    }
}

fn rows_of(item: &Item) -> usize {
    if item.picture.is_some() { PICTURE_ROWS } else { 1 }
}

/// Of a long path, the end matters most.
fn draw_title(canvas: &mut Canvas<'_>, area: Area, title: &str) {
    let style = Style::bold(16.0, colour::TEXT);
    let endings = title.char_indices().rev().map(|(at, _)| &title[at..]);
    let fitting = endings.take_while(|ending| canvas.measure(ending, style) <= area.width).last();
    canvas.text(area, fitting.unwrap_or_default(), style);
}

fn draw_item(canvas: &mut Canvas<'_>, row: Area, item: &Item, is_selected: bool) {
    let (tick, mut rest) = row.split_left(30.0);
    if let Some(thumbnail) = &item.picture {
        let picture;
        (picture, rest) = rest.split_left(120.0);
        remembered::draw_thumbnail(canvas, picture.part(0.0, 4.0, 105.0, picture.height - 8.0), thumbnail.as_ref());
    }
    let (words, arrow) = rest.split_right(24.0);
    let label = printable(&item.label);
    let style = Style::plain(15.0, colour::TEXT);
    let aside = if is_selected { colour::TEXT } else { colour::FAINT };
    canvas.text(tick, if item.is_ticked { "✓" } else { "" }, Style::plain(15.0, colour::ACCENT).centred());
    canvas.text(words, &label, style);
    let spare = words.split_left(canvas.measure(&label, style) + 12.0).1;
    canvas.text(spare, &item.detail, Style::plain(13.0, aside).right());
    let opens_page = matches!(item.choice, Choice::Page(_));
    canvas.text(arrow, if opens_page { "›" } else { "" }, Style::bold(15.0, aside).centred());
}
