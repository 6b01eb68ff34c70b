//! The `mazelab` command.

fn main() -> std::process::ExitCode {
    experiments::main_with(search::Registry::default())
}
