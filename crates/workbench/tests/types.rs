//! The page's TypeScript types are those of the protocol.

use std::collections::BTreeMap;

use gunbai_workbench::protocol::{Message, Request};
use ts_rs::{Config, TS, TypeVisitor};

const FILE: &str = "../server/web/src/pages/workbench/protocol.ts";
const COMMAND: &str = "UPDATE_WIRE=1 cargo test -p gunbai-workbench";

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            let docs = T::docs().unwrap_or_default();
            self.0.insert(T::ident(&config), format!("\n{docs}export {}\n", T::decl(&config)));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_current() {
    let mut all = Declarations::default();
    all.visit::<Request>();
    all.visit::<Message>();
    let declarations = String::from_iter(all.0.into_values()).replace(" \n", "\n");
    let expected = format!("// Generated from the Rust types by `{COMMAND}`.\n{declarations}");
    if std::env::var_os("UPDATE_WIRE").is_some() {
        std::fs::write(FILE, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(FILE).unwrap() == expected, "run `{COMMAND}`");
}
