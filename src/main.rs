//! The `mirrorpond` program.

fn main() -> std::process::ExitCode {
    mirrorpond::cli::main()
}
