//! Machine code in an editor: its disassembly, its memory, and the breakpoints that have no row.

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use zx_board::probe::{AccessKind, Location, Watch};
use zx_debug::{Scope, Trigger};
use zx_session::Session;
use zx_session::disassembly::{self, Disassembled};

use super::messages::{Body, Breakpoint, Instruction};
use super::references::{address, location, reference};
use super::requests::{self, DataBreakpoint, DataBreakpointInfo, Disassemble, ReadMemory, WriteMemory};
use super::sources::Sources;
use super::values;

const MEMORY_SIZE: i64 = 0x10000;

pub fn disassemble(session: &Session, sources: &Sources, request: &Disassemble) -> Result<Body> {
    let machine = session.machine();
    let symbols = session.symbols();
    let origin = location(&request.memory_reference, request.offset)?;
    let count = request.instruction_count;
    ensure!(count <= 0x10000, "memory holds at most 65536 instructions");
    let offset = request.instruction_offset.unwrap_or(0).clamp(-MEMORY_SIZE, MEMORY_SIZE);
    let wanted_before = (-offset).max(0) as usize;
    let before = disassembly::before(machine, symbols, origin, wanted_before);
    let describe = |it: Disassembled| Instruction {
        address: reference(it.at),
        instruction_bytes: Vec::from_iter(it.bytes.iter().map(|byte| format!("{byte:02X}"))).join(" "),
        instruction: it.with_remark(),
        symbol: it.label.map(String::from),
        location: it.row.and_then(|row| sources.of_row(symbols, row)).map(|(source, _)| source),
        line: it.row.and_then(|row| sources.of_row(symbols, row)).map(|(_, line)| line),
        presentation_hint: None,
    };
    // The protocol wants just as many as were asked for, even beyond the ends of memory.
    let beyond = || Instruction { address: "-1".into(), presentation_hint: Some("invalid"), ..Instruction::default() };
    let padding = std::iter::repeat_with(beyond).take(wanted_before - before.len());
    let after = disassembly::from(machine, symbols, origin).skip(offset.max(0) as usize);
    let all = padding.chain(before.into_iter().chain(after).map(describe)).chain(std::iter::repeat_with(beyond));
    Ok(Body::Disassembly { instructions: all.take(count).collect() })
}

pub fn read_memory(session: &Session, request: &ReadMemory) -> Result<Body> {
    let (start, bank) = address(&request.memory_reference, request.offset)?;
    let end = start.saturating_add(request.count.try_into().unwrap_or(i64::MAX));
    let inside = start.clamp(0, MEMORY_SIZE)..end.clamp(0, MEMORY_SIZE);
    let bytes =
        Vec::from_iter(inside.clone().map(|at| session.machine().board().read_at(Location::new(at as u16, bank))));
    let unreadable_bytes = end.saturating_sub(inside.end.max(start)).max(0).unsigned_abs();
    Ok(Body::Memory { address: format!("0x{:04X}", inside.start), data: STANDARD.encode(bytes), unreadable_bytes })
}

pub fn write_memory(session: &mut Session, request: &WriteMemory) -> Result<Body> {
    let first = location(&request.memory_reference, request.offset)?;
    let bytes = STANDARD.decode(&request.data).context("`data` is not base64")?;
    ensure!(usize::from(first.address) + bytes.len() <= 0x10000, "that runs past the top of memory");
    session.poke(first, &bytes)?;
    Ok(Body::Written { bytes_written: bytes.len() })
}

/// A `dataId` is `ADDRESS/COUNT` for memory, and otherwise an expression after `=`, or `%` if it is assembler's.
pub fn data_breakpoint_info(session: &Session, request: &DataBreakpointInfo, scope: Scope) -> Result<Body> {
    let name = request.name.trim();
    let machine = session.machine();
    let place = match request.variables_reference {
        _ if request.as_address == Some(true) => {
            Some((session.expression(name, scope.at_once())?.location(machine)?, request.bytes.unwrap_or(1)))
        }
        Some(reference) => values::memory_of(session, reference, name),
        None => values::memory_of(session, values::LABELS, name.trim_start_matches('@')),
    };
    let (data_id, description, access_types) = match place {
        Some((first, count)) => {
            let count = request.bytes.unwrap_or(count).clamp(1, 0x10000 - usize::from(first.address));
            (
                Some(format!("{}/{count}", reference(first))),
                format!("{name} at {first}"),
                &["write", "read", "readWrite"][..],
            )
        }
        None => {
            let scope = request.variables_reference.map_or(scope, values::scope_of);
            let text = name.trim_end_matches("()");
            let mark = if scope == Scope::Assembler { '%' } else { '=' };
            match session.expression(text, scope) {
                Ok(_) => (Some(format!("{mark}{text}")), name.to_owned(), &["write"][..]),
                Err(mistake) => (None, mistake.0, &[][..]),
            }
        }
    };
    Ok(Body::DataBreakpointInfo { data_id, description, access_types })
}

pub fn add_data_breakpoint(session: &mut Session, point: &DataBreakpoint) -> Result<u32> {
    let trigger = match point.data_id.split_at_checked(1) {
        Some(("=", text)) => Trigger::Watch(session.expression(text, Scope::Basic)?),
        Some(("%", text)) => Trigger::Watch(session.expression(text, Scope::Assembler)?),
        _ => {
            let (reference, count) = point.data_id.split_once('/').context("`dataId` is not one that zxrun gave")?;
            let Location { address, bank } = location(reference, None)?;
            let more = count.parse::<u32>()?.saturating_sub(1).min(0xFFFF) as u16;
            let kind = if point.access_type.as_deref() == Some("read") { AccessKind::Read } else { AccessKind::Write };
            let includes_reads = point.access_type.as_deref() == Some("readWrite");
            Trigger::Access(Watch { kind, includes_reads, addresses: address..=address.saturating_add(more), bank })
        }
    };
    Ok(session.add_point(trigger, requests::condition(&point.condition))?)
}

/// The editor sets all the breakpoints of one kind at once, in the place of those that it had.
pub fn replace<T>(
    session: &mut Session,
    ids: &mut Vec<u32>,
    asked: &[T],
    add: impl Fn(&mut Session, &T) -> Result<u32>,
) -> Body {
    const MOST_POINTS: usize = 1000;
    for id in ids.drain(..) {
        session.delete_breakpoint(id);
    }
    let set = |point| match (ids.len() < MOST_POINTS).then(|| add(session, point)) {
        Some(Ok(id)) => {
            ids.push(id);
            Breakpoint::Set { verified: true, id, line: None }
        }
        Some(Err(error)) => Breakpoint::refused(format!("{error:#}")),
        None => Breakpoint::refused(format!("there can be up to {MOST_POINTS} of these breakpoints")),
    };
    Body::Breakpoints { breakpoints: asked.iter().map(set).collect() }
}
