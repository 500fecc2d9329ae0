//! The diagram as SVG: jumps on the left of the boxes, and calls on the right.

use super::layout::{Bus, Graph, Node, lanes_used};
use crate::code::shortened;
use crate::facts::{LinkKind, Section, SectionKind};

const WIDTH: usize = 250;
const HEIGHT: usize = 36;
const PITCH: usize = HEIGHT + 14;
const MARGIN: usize = 8;
const LANE: usize = 9;
/// From a box to the first lane, which leaves room for an arrow's head.
const CLEARANCE: usize = 14;
const MOST_LANES: usize = 16;
const LONGEST_LABEL: usize = 32;
const KEY: usize = 20;
const INK: &str = "#1c1e21";
const JUMP: &str = "#b3401a";
const CALL: &str = "#1f5fb0";

/// It has its own background, and no script, style sheet or reference, so it can be a file or stand within a page.
pub fn svg(sections: &[Section]) -> String {
    let graph = Graph::new(sections, false);
    let jumps = graph.buses(LinkKind::Jump, MOST_LANES);
    let calls = graph.buses(LinkKind::Call, MOST_LANES);
    let room = |buses: &[Bus]| MARGIN + CLEARANCE + LANE * lanes_used(buses);
    let left = room(&jumps);
    let width = left + WIDTH + room(&calls);
    let drawn: usize = jumps.iter().chain(&calls).map(|bus| bus.sources.len() * bus.targets.len()).sum();
    let omitted = graph.edges.iter().filter(|edge| edge.kind != LinkKind::Next).count() - drawn;
    let height = top(graph.nodes.len()) + KEY * (1 + usize::from(omitted > 0));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" \
         role=\"img\" aria-label=\"The flow of the program\" font-family=\"monospace\" font-size=\"12\" fill=\"{INK}\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"#fff\"/>\n"
    );
    for (index, node) in graph.nodes.iter().enumerate() {
        svg += &draw_node(node, left, top(index));
        if graph.runs_on(index) {
            let x = left + WIDTH / 2;
            let y = top(index + 1);
            svg += &format!("<path d=\"M{x} {}V{y}m-3-6l3 6l3-6z\" stroke=\"{INK}\"/>\n", top(index) + HEIGHT);
        }
    }
    svg.extend(jumps.iter().map(|bus| draw_bus(bus, left, -1, JUMP)));
    svg.extend(calls.iter().map(|bus| draw_bus(bus, left + WIDTH, 1, CALL)));
    let y = top(graph.nodes.len()) + KEY / 3;
    let has_doubt = jumps.iter().chain(&calls).any(|bus| bus.is_doubtful);
    svg += &format!(
        "<text x=\"{left}\" y=\"{y}\" font-size=\"11\"><tspan fill=\"{JUMP}\">← jumps</tspan> \
         <tspan fill=\"{CALL}\">calls →</tspan>{}</text>\n",
        if has_doubt { " dashed: possible" } else { "" }
    );
    if omitted > 0 {
        svg +=
            &format!("<text x=\"{left}\" y=\"{}\" font-size=\"11\">Arrows with no room: {omitted}</text>\n", y + KEY);
    }
    svg + "</svg>\n"
}

fn top(index: usize) -> usize {
    MARGIN + PITCH * index
}

fn draw_node(node: &Node, x: usize, y: usize) -> String {
    let fill = match node.kind {
        SectionKind::Main => "#fff6dd",
        SectionKind::Subroutine => "#e4effc",
        SectionKind::SetUp | SectionKind::Data => "#e6f4e4",
        SectionKind::Remarks | SectionKind::Saving | SectionKind::Unreached => "#f0f0f0",
    };
    let label = shortened(&node.label, LONGEST_LABEL).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let kind = node.kind.name();
    let mut svg = format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{WIDTH}\" height=\"{HEIGHT}\" rx=\"4\" fill=\"{fill}\" stroke=\"#777\"/>\
         <text x=\"{}\" y=\"{}\"><tspan font-weight=\"bold\">{}</tspan> <tspan fill=\"#555\">{kind}</tspan></text>",
        x + MARGIN,
        y + 15,
        node.lines()
    );
    if label != kind {
        svg += &format!("<text x=\"{}\" y=\"{}\">{label}</text>", x + MARGIN, y + 29);
    }
    svg + "\n"
}

/// Arrows leave a box low and arrive high. `side` is -1 on the left of the boxes, and 1 on the right.
fn draw_bus(bus: &Bus, edge: usize, side: isize, colour: &str) -> String {
    let x = edge.saturating_add_signed(side * (CLEARANCE + LANE * bus.lane) as isize);
    let leaving = Vec::from_iter(bus.sources.iter().map(|&node| top(node) + HEIGHT - 5 - 3 * (bus.lane % 4)));
    let arriving = Vec::from_iter(bus.targets.iter().map(|&node| top(node) + 9));
    let rows = || leaving.iter().chain(&arriving);
    let stubs: String = rows().map(|y| format!("M{edge} {y}H{x}")).collect();
    let heads: String = arriving.iter().map(|y| format!("M{edge} {y}l{} -4v8z", 7 * side)).collect();
    let dots: String = rows().map(|y| format!("M{} {}h3v3h-3z", x as f32 - 1.5, *y as f32 - 1.5)).collect();
    let dashes = if bus.is_doubtful { " stroke-dasharray=\"3 3\"" } else { "" };
    format!(
        "<path d=\"M{x} {}V{}{stubs}\" fill=\"none\" stroke=\"{colour}\"{dashes}/><path d=\"{heads}{dots}\" fill=\"{colour}\"/>\n",
        rows().min().unwrap_or(&0),
        rows().max().unwrap_or(&0)
    )
}
