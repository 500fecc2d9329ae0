//! The boxes of a diagram, which stand in a column in the program's order, and the lanes beside them for its arrows.

use std::collections::{BTreeMap, BTreeSet};

use crate::facts::{Evidence, Link, LinkKind, Section, SectionKind};
use crate::wording::range;

pub struct Node {
    pub first: u16,
    pub last: u16,
    pub kind: SectionKind,
    /// Its title, or what it says, or else its kind.
    pub label: String,
    /// Its jumps to other boxes, or to its own start.
    pub jumps: Vec<Link>,
}

impl Node {
    pub fn lines(&self) -> String {
        range(self.first, self.last)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: usize,
    pub kind: LinkKind,
    pub to: usize,
    pub is_doubtful: bool,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    /// They are in the order of the nodes that they leave.
    pub edges: Vec<Edge>,
}

/// Arrows that share a lane: each source leads to each target, and there is only one of either.
pub struct Bus {
    pub sources: BTreeSet<usize>,
    pub targets: BTreeSet<usize>,
    pub is_doubtful: bool,
    pub top: usize,
    pub bottom: usize,
    /// Lane 0 is next to the boxes.
    pub lane: usize,
}

impl Graph {
    /// With `joins_subroutines`, those that stand together are one box.
    pub fn new(sections: &[Section], joins_subroutines: bool) -> Graph {
        let is_drawn =
            |it: &&Section| !matches!(it.kind, SectionKind::Data | SectionKind::Remarks) || !it.links.is_empty();
        let drawn = Vec::from_iter(sections.iter().filter(is_drawn));
        let is_routine = |section: &Section| section.kind == SectionKind::Subroutine;
        let groups = Vec::from_iter(drawn.chunk_by(|a, b| joins_subroutines && is_routine(a) && is_routine(b)));
        let nodes = Vec::from_iter(groups.iter().map(|group| node(group)));
        let lasts = BTreeMap::from_iter(nodes.iter().enumerate().rev().map(|(index, node)| (node.last, index)));
        let mut edges: BTreeMap<(usize, LinkKind, usize), bool> = BTreeMap::new();
        for (from, group) in groups.iter().enumerate() {
            for link in group.iter().flat_map(|section| &section.links) {
                let Some((_, &to)) = lasts.range(link.line..).next() else { continue };
                let is_within = to == from && (group.len() > 1 || link.kind == LinkKind::Next);
                if !is_within {
                    *edges.entry((from, link.kind, to)).or_insert(true) &= link.evidence == Evidence::Possible;
                }
            }
        }
        let edges = edges.into_iter().map(|((from, kind, to), is_doubtful)| Edge { from, kind, to, is_doubtful });
        Graph { nodes, edges: edges.collect() }
    }

    pub fn edges_from(&self, node: usize) -> &[Edge] {
        let before = |node: usize| self.edges.partition_point(|edge| edge.from < node);
        &self.edges[before(node)..before(node + 1)]
    }

    pub fn runs_on(&self, node: usize) -> bool {
        self.edges_from(node).iter().any(|edge| edge.kind == LinkKind::Next)
    }

    /// The arrows of one kind, in so many lanes at most. The longest are left out if there is no room for all.
    pub fn buses(&self, kind: LinkKind, lanes: usize) -> Vec<Bus> {
        let edges = Vec::from_iter(self.edges.iter().filter(|edge| edge.kind == kind));
        let mut arriving = vec![0; self.nodes.len()];
        for edge in &edges {
            arriving[edge.to] += 1;
        }
        // Arrows share a lane to their target. Those that are alone in going to theirs share one from their source.
        let mut buses: BTreeMap<(bool, usize, bool), Bus> = BTreeMap::new();
        for &&Edge { from, to, is_doubtful, .. } in &edges {
            let is_alone = arriving[to] == 1;
            let bus = buses.entry((is_alone, if is_alone { from } else { to }, is_doubtful)).or_insert(Bus {
                sources: BTreeSet::new(),
                targets: BTreeSet::new(),
                is_doubtful,
                top: from,
                bottom: from,
                lane: 0,
            });
            bus.sources.insert(from);
            bus.targets.insert(to);
            bus.top = bus.top.min(from).min(to);
            bus.bottom = bus.bottom.max(from).max(to);
        }
        let mut buses = Vec::from_iter(buses.into_values());
        buses.sort_by_key(|bus| (bus.is_doubtful, bus.bottom - bus.top));
        // Each lane has the bottom of each bus in it, by the top.
        let mut taken = vec![BTreeMap::new(); lanes];
        buses.retain_mut(|bus| {
            let is_free = |lane: &BTreeMap<usize, usize>| {
                lane.range(..=bus.bottom).next_back().is_none_or(|(_, &end)| end < bus.top)
            };
            let Some(lane) = taken.iter().position(is_free) else { return false };
            taken[lane].insert(bus.top, bus.bottom);
            bus.lane = lane;
            true
        });
        buses
    }
}

pub fn lanes_used(buses: &[Bus]) -> usize {
    buses.iter().map(|bus| bus.lane + 1).max().unwrap_or(0)
}

fn node(group: &[&Section]) -> Node {
    let first = group[0];
    let label = match (&first.title, &first.says, first.does.first()) {
        _ if group.len() > 1 => format!("{} subroutines", group.len()),
        (Some(title), ..) => title.clone(),
        (_, Some(says), _) => format!("\"{says}\""),
        (.., Some(does)) if matches!(first.kind, SectionKind::Main | SectionKind::Subroutine) => does.clone(),
        _ => first.kind.name().to_owned(),
    };
    let last = group[group.len() - 1].last;
    let leaves = |link: &&Link| group.len() == 1 || !(first.first..=last).contains(&link.line);
    let links = group.iter().flat_map(|section| &section.links).filter(leaves);
    let jumps = links.filter(|link| link.kind == LinkKind::Jump).copied().collect();
    Node { first: first.first, last, kind: first.kind, label, jumps }
}
