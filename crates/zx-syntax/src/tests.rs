use zx_model::Family;

use crate::*;

/// Keywords stand between bars: `|PRINT|1`.
fn tokens(family: Family, text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (index, part) in text.split('|').enumerate() {
        if index % 2 == 1 {
            bytes.push(Word::all().find(|word| word.text(family) == part).unwrap().code(family).unwrap());
        } else {
            bytes.extend(part.chars().map(|c| code_of(family, c).unwrap()));
        }
    }
    bytes
}

fn fault(family: Family, text: &str) -> Option<(usize, Problem)> {
    check_line(family, &tokens(family, text)).fault.map(|fault| (fault.offset, fault.problem))
}

#[test]
fn faults_name_their_place() {
    assert_eq!(fault(Family::Spectrum, "|LET|a=\"x\""), Some((3, Problem::ExpectedNumber)));
    assert_eq!(fault(Family::Spectrum, "|CLS|:a=1"), Some((2, Problem::ExpectedCommand)));
    assert_eq!(fault(Family::Spectrum, "|PRINT|1+\"a"), Some((3, Problem::UnclosedString)));
    assert_eq!(fault(Family::Zx81, "|CLS|:|CLS|"), Some((1, Problem::ExpectedEnd)));
    assert_eq!(fault(Family::Zx81, "|PRINT|1E"), None);
    assert_eq!(fault(Family::Spectrum, "|PRINT|1E"), Some((3, Problem::Expected("a digit"))));
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth: usize| format!("|PRINT|{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(fault(Family::Spectrum, &nested(MAX_NESTING)), None);
    assert_eq!(fault(Family::Spectrum, &nested(10_000)), Some((MAX_NESTING + 2, Problem::TooDeep)));
}

#[test]
fn statements_after_a_fault_get_their_numbers() {
    let checked = check_line(Family::Spectrum, &tokens(Family::Spectrum, "|PRINT|1+:|PRINT|2"));
    assert_eq!(checked.hidden.iter().map(|hidden| hidden.0).collect::<Vec<_>>(), [2, 6]);
}

#[test]
fn operands_come_before_their_operator() {
    let text = tokens(Family::Spectrum, "-a^b+c");
    let nodes: Vec<Node> = parse_expression(Family::Spectrum, &text).items.into_iter().map(|item| item.node).collect();
    let variable = |letter| Node::Variable(Name { letter, rest: Vec::new() });
    let binary = |operator| Node::Binary(operator, Kind::Number);
    assert_eq!(
        nodes,
        [variable(1), variable(2), binary(Operator::Power), Node::Negate, variable(3), binary(Operator::Add)]
    );
}

#[test]
fn characters_and_codes_agree() {
    for family in Family::ALL {
        for (code, shown) in (0..=255).filter_map(|code| Some((code, character(family, code)?))) {
            assert_eq!(code_of(family, shown), Some(if shown == ' ' && !family.is_zx81() { 32 } else { code }));
        }
    }
}
