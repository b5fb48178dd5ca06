//! The `plotle` command.

fn main() -> std::process::ExitCode {
    plotle::cli::main()
}
