//! The `pacscope` program.

fn main() -> std::process::ExitCode {
    pacscope::main()
}
