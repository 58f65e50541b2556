//! Cuts the font down to the letters that the game carries, gives a Windows program its icon, and
//! notices a change to the lesson.

#[path = "src/theme/letters.rs"]
mod letters;

use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=lesson");
    println!("cargo::rerun-if-changed=package");
    if std::env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon("package/icon.ico").set("FileDescription", "Coyote Clash").compile()?;
    }
    let whole = font_subset::Font::opentype(damascene_fonts_roboto::ROBOTO_MEDIUM)?;
    let part = whole
        .subset(&('\0'..='\u{ffff}').filter(|letter| letters::has_glyph(*letter)).collect())?;
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("font.ttf"), part.to_opentype())?)
}
