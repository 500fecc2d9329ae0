//! Which piece of one file goes with which of the other.

use std::collections::{HashMap, HashSet, VecDeque};
use std::mem::discriminant;

use zx_listing::stored;

use super::pieces::{Body, Piece};

/// A changed piece is looked for among so many of those that have no partner yet.
const REACH: usize = 32;

/// For each old piece, the index of the new one that it has become.
pub fn partners(old: &[Piece], new: &[Piece]) -> Vec<Option<usize>> {
    let mut equals: HashMap<&Body, VecDeque<usize>> = HashMap::new();
    for (index, piece) in new.iter().enumerate() {
        equals.entry(&piece.body).or_default().push_back(index);
    }
    let mut partners = Vec::from_iter(old.iter().map(|piece| equals.get_mut(&piece.body)?.pop_front()));
    let taken = HashSet::<usize>::from_iter(partners.iter().flatten().copied());
    let mut free = Vec::from_iter((0..new.len()).filter(|index| !taken.contains(index)));
    let lone = Vec::from_iter((0..old.len()).filter(|&index| partners[index].is_none()));
    for lone in lone.chunks(REACH) {
        let pairs = lone.iter().flat_map(|&own| free.iter().take(2 * REACH).map(move |&other| (own, other)));
        let mut pairs =
            Vec::from_iter(pairs.filter_map(|(own, other)| Some((likeness(&old[own], &new[other])?, own, other))));
        pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (_, own, other) in pairs {
            if let (None, Ok(at)) = (partners[own], free.binary_search(&other)) {
                partners[own] = Some(free.remove(at));
            }
        }
    }
    partners
}

/// There is none between pieces of different kinds.
fn likeness(old: &Piece, new: &Piece) -> Option<f64> {
    let by_name = f64::from(u8::from(old.name.is_some() && old.name == new.name)) / 4.0;
    let by_content = match (&old.body, &new.body) {
        (Body::Basic(old), Body::Basic(new)) => shared_lines(&old.lines, &new.lines),
        (Body::Code { address, bytes, .. }, Body::Code { address: other_address, bytes: other, .. }) => {
            let is_at_one_place = address == other_address;
            let is_related = is_at_one_place || by_name > 0.0 || bytes.len() == other.len();
            is_related.then(|| shared_bytes(bytes, other) + f64::from(u8::from(is_at_one_place)) / 2.0)?
        }
        (Body::Array(old), Body::Array(new)) | (Body::Block(old), Body::Block(new)) => shared_bytes(old, new),
        (old, new) => (discriminant(old) == discriminant(new)).then_some(0.0)?,
    };
    Some(by_name + by_content)
}

fn shared_lines(old: &[u8], new: &[u8]) -> f64 {
    let [old, new] = [old, new].map(|lines| HashSet::<&[u8]>::from_iter(stored::lines(lines).map(|line| line.body())));
    old.intersection(&new).count() as f64 / old.len().max(new.len()).max(1) as f64
}

fn shared_bytes(old: &[u8], new: &[u8]) -> f64 {
    old.iter().zip(new).filter(|(old, new)| old == new).count() as f64 / old.len().max(new.len()).max(1) as f64
}
