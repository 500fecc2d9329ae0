//! The colour and the link of each code in a line, as a document has them.

use zx_ide::outline::{Form, Jump, Namespace, Role, Symbol};
use zx_ide::{Colour, Document};
use zx_listing::Span;
use zx_listing::stored::Piece;

#[derive(Clone, PartialEq)]
pub enum Link {
    Line(u16),
    Variable(Symbol),
}

/// What the document knows of one code in a line.
#[derive(Clone, Default)]
pub struct Mark {
    pub colour: Option<Colour>,
    pub link: Option<Link>,
    /// Whether it is a digit that renumbering would change.
    pub is_target: bool,
}

/// For a line that the document does not have.
pub fn plain_mark(piece: &Piece) -> Mark {
    let colour = match piece {
        Piece::Keyword(_) => Some(Colour::Keyword),
        Piece::Text(_) => Some(Colour::String),
        Piece::Raw(_) => Some(Colour::Comment),
        Piece::Code(_) | Piece::Number(_) => None,
    };
    Mark { colour, ..Mark::default() }
}

/// Each list is in the order of the text.
pub struct Marker<'a> {
    document: &'a Document,
    colours: Vec<(Span, Colour)>,
    links: Vec<(Span, Link)>,
    targets: Vec<(Span, ())>,
}

impl Marker<'_> {
    pub fn new(document: &Document) -> Marker<'_> {
        let outline = document.outline();
        let digits = |jump: &Jump| plain_target(document, jump);
        let jumps = outline.jumps.iter().filter(|jump| jump.form != Form::Omitted).filter_map(|jump| {
            let (line, _) = outline.line_from(jump.target.or_else(|| digits(jump))?)?;
            Some((jump.span, Link::Line(line)))
        });
        let variables = outline.mentions.iter().filter(|it| it.role != Role::Parameter);
        let variables = variables.filter(|it| it.symbol.namespace != Namespace::Label);
        let mut links = Vec::from_iter(jumps.chain(variables.map(|it| (it.span, Link::Variable(it.symbol.clone())))));
        links.sort_by_key(|(span, _)| span.start);
        let targets = outline.jumps.iter().filter(|jump| jump.form == Form::Digits || digits(jump).is_some());
        let mut targets = Vec::from_iter(targets.map(|jump| (jump.span, ())));
        targets.sort_by_key(|(span, _)| span.start);
        Marker { document, colours: document.colours(), links, targets }
    }

    /// A mark for each code, if the document's line at `index` is this one.
    pub fn marks(&self, index: usize, number: u16, codes: &[u8]) -> Option<Vec<Mark>> {
        let listing = self.document.listing();
        listing.lines.get(index).filter(|line| line.number == number && line.tokens == codes)?;
        let mark = |at: usize| {
            let offset = listing.origins[index].span(at..at + 1).start;
            Mark {
                colour: covering(&self.colours, offset).copied(),
                link: covering(&self.links, offset).cloned(),
                is_target: covering(&self.targets, offset).is_some(),
            }
        };
        Some((0..codes.len()).map(mark).collect())
    }
}

/// The outline trusts no number in a line that has a hidden one anywhere, as every DEF FN that has been run does.
fn plain_target(document: &Document, jump: &Jump) -> Option<u16> {
    let (written, after) = document.text().get(jump.span.start..)?.split_at_checked(jump.span.end - jump.span.start)?;
    written.trim().parse().ok().filter(|_| !after.trim_start().starts_with("\\{NUMBER"))
}

fn covering<T>(sorted: &[(Span, T)], offset: usize) -> Option<&T> {
    let (span, value) = sorted[..sorted.partition_point(|(span, _)| span.start <= offset)].last()?;
    (offset < span.end).then_some(value)
}
