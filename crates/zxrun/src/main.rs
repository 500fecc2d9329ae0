//! The `zxrun` command.

fn main() -> std::process::ExitCode {
    zxrun::run_command_line()
}
