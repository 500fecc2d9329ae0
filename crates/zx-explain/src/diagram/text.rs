//! The diagram as rows of text, with its jumps drawn in the margin.

use super::layout::{Bus, Graph, Node, lanes_used};
use crate::analysis::sorted;
use crate::code::shortened;
use crate::facts::{Evidence, LinkKind, Section};

const MOST_LANES: usize = 8;
const LONGEST_LABEL: usize = 30;
const WIDTH: usize = 96;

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
        let row =
            format!("{margin}{lines:<lines_width$} {onward} {label:<label_width$}  {}", exits(&graph.nodes[index]));
        fitted(row.trim_end())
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
        let [alone, crossed] = match joined {
            Some(bus) if bus.top == bus.bottom => ['↻', '↻'],
            Some(bus) if row == bus.top => ['┌', '┬'],
            Some(bus) if row == bus.bottom => ['└', '┴'],
            Some(_) => ['├', '┼'],
            None if bus.is_some() => ['│', '│'],
            None => [' ', '─'],
        };
        margin.push(if is_crossed { crossed } else { alone });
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

fn exits(node: &Node) -> String {
    let phrase = |(verb, is_doubtful): (&str, bool)| {
        let jumps = node.jumps.iter().filter(|jump| (jump.evidence == Evidence::Possible) == is_doubtful);
        let lines = Vec::from_iter(sorted(jumps.map(|jump| jump.line)).iter().map(u16::to_string));
        (!lines.is_empty()).then(|| format!("{verb} {}", lines.join(", ")))
    };
    Vec::from_iter([("to", false), ("perhaps to", true)].into_iter().filter_map(phrase)).join("; ")
}

/// It is cut after a whole number, since a part of one would name another line.
fn fitted(row: &str) -> String {
    match row.char_indices().nth(WIDTH - 1).and_then(|(end, _)| row[..end].rfind([',', ';'])) {
        Some(end) => format!("{}, …", &row[..end]),
        None => row.to_owned(),
    }
}
