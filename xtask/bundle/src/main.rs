//! Turns the compiled wasm client into a folder that a server can send.
//!
//! It is apart from xtask so that xtask itself compiles in seconds.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const WORKER: &str = "offline.js";

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.as_slice() {
        [wasm, out] => bind(Path::new(wasm), Path::new(out)),
        [wasm, page, out, compression] => {
            bundle(Path::new(wasm), Path::new(page), Path::new(out), compression == "smallest")
        }
        _ => bail!("usage: xtask-bundle WASM OUT_DIR, or WASM PAGE_DIR OUT_DIR quick|smallest"),
    }
}

/// Writes `game_bg.wasm` into `folder`, with the `game.js` that loads it.
fn bind(wasm: &Path, folder: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(wasm)
        .out_name("game")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true);
    bindgen.typescript(false).generate(folder)
}

fn bundle(wasm: &Path, page: &Path, out: &Path, smallest: bool) -> Result<()> {
    let read =
        |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let (module, index, mut scripts) =
        (read(wasm)?, read(&page.join("index.html"))?, BTreeMap::new());
    for entry in page.read_dir()? {
        let name = PathBuf::from(entry?.file_name());
        if name.extension().is_some_and(|ending| ending == "js") {
            scripts.insert(name.clone(), read(&page.join(name))?);
        }
    }
    // These are there to be edited or replaced, so they get no compressed copies that would go
    // stale.
    fs::create_dir_all(out)?;
    let copy = |name: &str| fs::copy(page.join(name), out.join(name));
    let settings = (copy("server.txt")? + copy("internet.json")?) as usize;
    ["404.html", "manifest.json", "icon.svg"]
        .into_iter()
        .try_for_each(|name| copy(name).map(drop))?;
    // A service worker looks after only what is beside it or below.
    let worker = String::from_utf8(
        scripts.remove(Path::new(WORKER)).context("the page has no service worker")?,
    )?;
    // A new build gets a new path, so browsers may keep the old one for ever.
    let mut hasher = DefaultHasher::new();
    (&module, &scripts, &index, &worker, smallest).hash(&mut hasher);
    let package = format!("pkg/{:016x}", hasher.finish());
    let folder = out.join(&package);
    if folder.is_dir() && out.join("index.html.gz").is_file() {
        return Ok(());
    }
    // Only what an earlier bundle wrote goes, since a running game may be watching the folder.
    if out.join("pkg").exists() {
        fs::remove_dir_all(out.join("pkg"))?;
    }
    for stale in ["index.html.gz", "index.html.br"]
        .map(|name| out.join(name))
        .iter()
        .filter(|path| path.exists())
    {
        fs::remove_file(stale)?;
    }
    bind(wasm, &folder)?;
    scripts.iter().try_for_each(|(name, script)| fs::write(folder.join(name), script))?;
    let wasm_bytes = fs::metadata(folder.join("game_bg.wasm"))?.len().to_string();
    let index = String::from_utf8(index)?
        .replace("{package}", &package)
        .replace("{wasm_bytes}", &wasm_bytes);
    fs::write(out.join("index.html"), index)?;
    let generated = ["game_bg.wasm", "game.js"].map(PathBuf::from);
    let names = || generated.iter().chain(scripts.keys());
    let kept: String = names().map(|name| format!("{package}/{} ", name.display())).collect();
    let kept = kept + "server.txt internet.json manifest.json icon.svg";
    fs::write(out.join(WORKER), worker.replace("{package}", &package).replace("{files}", &kept))?;

    // The index comes last, since its compressed copy marks the bundle as complete.
    let files: Vec<_> = names().map(|name| folder.join(name)).collect();
    let mut totals = [settings; 2];
    for file in files.iter().chain([&out.join("index.html")]) {
        let bytes = read(file)?;
        if smallest {
            totals[0] += write_beside(file, "br", &brotli(&bytes)?)?;
        }
        totals[1] += write_beside(file, "gz", &gzip(&bytes, if smallest { 9 } else { 1 })?)?;
    }
    if smallest {
        println!(
            "A first visit downloads {} bytes with Brotli, or {} with gzip.",
            totals[0], totals[1]
        );
    }
    Ok(())
}

fn write_beside(file: &Path, ending: &str, bytes: &[u8]) -> Result<usize> {
    fs::write(file.with_added_extension(ending), bytes)?;
    Ok(bytes.len())
}

fn brotli(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = brotli::CompressorWriter::new(Vec::new(), 1 << 16, 11, 24);
    encoder.write_all(bytes)?;
    Ok(encoder.into_inner())
}

fn gzip(bytes: &[u8], level: u32) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(level));
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}
