//! The `ringstep` command.

fn main() -> std::process::ExitCode {
    ringstep::cli::run(std::env::args_os().collect()).into()
}
