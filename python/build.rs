//! Lets a plain `cargo build` link the module on macOS, where Python's symbols are found only when it is
//! loaded. `scripts/test` builds it so, together with everything else.

fn main() {
    pyo3_build_config::add_extension_module_link_args();
}
