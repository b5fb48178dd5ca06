//! The `plotle-lab` command.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    plotle::lab::main()
}
