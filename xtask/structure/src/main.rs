//! Checks the shape of the code, which the compiler does not. `cargo xtask lint` runs it from the
//! project's root.

mod rules;
mod source;

use std::path::Path;
use std::process::ExitCode;

use source::Crate;

/// Layers of a crate's top modules. A module may import only those of earlier layers.
type Layers = &'static [&'static [&'static str]];

const GAME: Layers = &[
    &["words"],
    &["options", "theme"],
    &["platform", "lettering"],
    &["controls", "display", "render"],
    &["session", "settings"],
    &["flow"],
    &["scene"],
    &["menu"],
    &["hud", "sound"],
];
/// What the game ships must not need the tools.
const LAB: Layers = &[&["play"], &["tools"]];

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let read = |folder: &str, root: &str| Crate::read(&Path::new(folder).join("src"), root);
    let (game, lab) = (read("game", "main.rs")?, read("crates/lab", "lib.rs")?);
    let mut faults = [
        rules::against_layers(&game, GAME),
        rules::circles(&game),
        rules::against_layers(&lab, LAB),
    ]
    .concat();
    for code in [game, read("crates/net", "lib.rs")?, read("crates/rollback", "lib.rs")?] {
        faults.extend(rules::scattered_types(&code));
    }
    faults.iter().for_each(|fault| eprintln!("error: {fault}"));
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
