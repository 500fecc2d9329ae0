//! The diagram as rows of text, with its jumps drawn in the margin.

use super::layout::{Bus, Graph, lanes_used};
use crate::code::shortened;
use crate::facts::{LinkKind, Section};

const MOST_LANES: usize = 8;
const LONGEST_LABEL: usize = 30;
const MOST_TARGETS: usize = 6;

/// Each row also names where its box leads, so nothing is lost where the margin has no room for an arrow.
pub fn text(sections: &[Section]) -> Vec<String> {
    let graph = Graph::new(sections, true);
    let buses = graph.buses(LinkKind::Jump, MOST_LANES);
    let mut lanes = vec![vec![None; lanes_used(&buses)]; graph.nodes.len()];
    for bus in &buses {
        for row in &mut lanes[bus.top..=bus.bottom] {
            row[bus.lane] = Some(bus);
        }
    }
    let names = Vec::from_iter(graph.nodes.iter().map(|node| (node.lines(), shortened(&node.label, LONGEST_LABEL))));
    let lines_width = names.iter().map(|(lines, _)| lines.chars().count()).max().unwrap_or(0);
    let label_width = names.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0);
    let row = |(index, (lines, label)): (usize, &(String, String))| {
        let margin = margin(index, &lanes[index]);
        let onward = if graph.runs_on(index) { '↓' } else { ' ' };
        let row = format!("{margin}{lines:<lines_width$} {onward} {label:<label_width$}  {}", exits(&graph, index));
        row.trim_end().to_owned()
    };
    names.iter().enumerate().map(row).collect()
}

fn margin(row: usize, lanes: &[Option<&Bus>]) -> String {
    let mut margin = String::new();
    let mut leaves = false;
    let mut arrives = false;
    for bus in lanes.iter().rev() {
        let is_crossed = leaves || arrives;
        let joined = bus.filter(|bus| bus.sources.contains(&row) || bus.targets.contains(&row));
        margin.push(match (bus, joined) {
            (_, Some(bus)) if bus.top == bus.bottom => '↻',
            (_, Some(bus)) if row == bus.top => {
                if is_crossed {
                    '┬'
                } else {
                    '┌'
                }
            }
            (_, Some(bus)) if row == bus.bottom => {
                if is_crossed {
                    '┴'
                } else {
                    '└'
                }
            }
            (_, Some(_)) => {
                if is_crossed {
                    '┼'
                } else {
                    '├'
                }
            }
            (Some(_), None) => '│',
            (None, None) => {
                if is_crossed {
                    '─'
                } else {
                    ' '
                }
            }
        });
        leaves |= joined.is_some_and(|bus| bus.sources.contains(&row));
        arrives |= joined.is_some_and(|bus| bus.targets.contains(&row));
        margin.push(if leaves || arrives { '─' } else { ' ' });
    }
    margin += match (leaves, arrives) {
        _ if lanes.is_empty() => "",
        (_, true) => "► ",
        (true, false) => "─ ",
        (false, false) => "  ",
    };
    margin
}

fn exits(graph: &Graph, node: usize) -> String {
    let phrase = |(verb, is_doubtful): (&str, bool)| {
        let edges =
            graph.edges_from(node).iter().filter(|it| it.kind == LinkKind::Jump && it.is_doubtful == is_doubtful);
        let mut targets = Vec::from_iter(edges.map(|edge| graph.nodes[edge.to].first.to_string()));
        if targets.len() > MOST_TARGETS {
            targets.truncate(MOST_TARGETS);
            targets.push("…".to_owned());
        }
        (!targets.is_empty()).then(|| format!("{verb} {}", targets.join(", ")))
    };
    Vec::from_iter([("to", false), ("perhaps to", true)].into_iter().filter_map(phrase)).join("; ")
}
