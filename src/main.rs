fn main() -> std::process::ExitCode {
    pgnkit::run()
}
