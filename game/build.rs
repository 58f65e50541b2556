//! Cuts the font down to the letters that the game carries, and notices a change to the lesson.

#[path = "src/theme/letters.rs"]
mod letters;

use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=lesson");
    let whole = font_subset::Font::opentype(damascene_fonts_roboto::ROBOTO_MEDIUM)?;
    let part = whole
        .subset(&('\0'..='\u{ffff}').filter(|letter| letters::has_glyph(*letter)).collect())?;
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("font.ttf"), part.to_opentype())?)
}
