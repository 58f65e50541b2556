//! Measures a built page under Chromium: its start, its frames, each screen's opening and the
//! rollback. Given a second page, it measures the start and the frames of both in turns.

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use coyote_tests::{DevTools, Page, Process, coyote, in_private_network, pillar_arena, program};
use serde_json::json;
use tempfile::TempDir;

const WATCH: &str = include_str!("../cost.js");
const FIGHT: &str = "?bot&players=4&arena=glacier&mode=hill&quality=low";
const TURNS: usize = 5;
/// How long the start's frames are watched, and then those of the fight.
const START: Duration = Duration::from_secs(6);
const STEADY: Duration = Duration::from_secs(10);
/// Longer than a menu waits before it dozes.
const IDLE: Duration = Duration::from_secs(12);
/// Each click of a tour of the screens, after the name of what it opens for the first time.
const TOUR: [(&str, &str); 20] = [
    ("settings", "Open(Settings)"),
    ("controls", "Open(Controls)"),
    ("", "Open(Settings)"),
    ("", "Open(Title)"),
    ("online", "Open(Online)"),
    ("", "Join(HostHere)"),
    ("a lobby", "Room(Named)"),
    ("", "Join(Leave)"),
    ("", "Open(Title)"),
    ("the lesson", "Lesson(Begin)"),
    ("pause", "Open(Pause)"),
    ("", "Open(Title)"),
    ("local play", "Open(Local)"),
    ("the arenas", "Pick(Browse(Arena))"),
    ("", "Open(Local)"),
    ("the fighters", "Pick(Browse(Seat(0)))"),
    ("", "Open(Local)"),
    ("the rules", "Open(Rules)"),
    ("", "Open(Local)"),
    ("a match", "Local(Start)"),
];

/// A server with one page.
struct Site {
    folder: PathBuf,
    origin: String,
    _server: Process,
}

/// A page whose frames are timed.
struct Visit {
    page: Page,
    tools: DevTools,
}

fn main() {
    let folders = Vec::from_iter(std::env::args().skip(1));
    assert!((1..=2).contains(&folders.len()), "give a page's folder, and perhaps another's");
    in_private_network(|| {
        let sites = Vec::from_iter(folders.iter().map(|folder| Site::serve(folder)));
        compare(&sites);
        tour(&sites[0]);
        open_files(&sites[0]);
        let address = format!("{}?bench", sites[0].origin);
        println!("coyote bench in the page: {}", Page::headless(&address).process.result());
    });
}

impl Site {
    fn serve(folder: &str) -> Self {
        let mut server = program("coyote-server");
        let mut server = Process::spawn(server.args(["--listen", "127.0.0.1:0", "--web", folder]));
        Self { folder: folder.into(), origin: server.wait_for("Play at "), _server: server }
    }

    /// Opens the page on a phone's screen over 10 Mbit/s, and waits for its first picture.
    fn visit(&self, query: &str) -> Visit {
        let (page, mut tools) = DevTools::open("about:blank", WATCH);
        let screen = json!({"width": 844, "height": 390, "deviceScaleFactor": 1, "mobile": false});
        tools.call("Emulation.setDeviceMetricsOverride", screen);
        tools.call("Network.enable", json!({}));
        let link = json!({"offline": false, "latency": 40, "downloadThroughput": 1.25e6, "uploadThroughput": -1});
        tools.call("Network.emulateNetworkConditions", link);
        tools.call("Page.navigate", json!({"url": format!("{}{query}", self.origin)}));
        tools.wait_until("cost.firstDraw > 0");
        tools.call("Network.disable", json!({}));
        Visit { page, tools }
    }
}

impl Visit {
    /// The milliseconds of each frame since the last call and through `more` time, shortest first,
    /// each with its draw calls.
    fn frames(&mut self, more: Duration) -> Vec<[f64; 2]> {
        sleep(more);
        let frames = self.tools.evaluate("cost.frames.splice(0).sort((a, b) => a[0] - b[0])");
        serde_json::from_value(frames).expect("they are pairs of numbers")
    }

    fn longest_frame(&mut self, more: Duration) -> f64 {
        self.frames(more).last().expect("the page draws")[0]
    }
}

/// The bytes of the files in `folder` and below that have this `ending`.
fn size_of_files(folder: &Path, ending: &str) -> u64 {
    let paths = folder.read_dir().expect("the page is built").flatten().map(|entry| entry.path());
    let size = |path: PathBuf| match path.metadata() {
        Ok(file) if file.is_dir() => size_of_files(&path, ending),
        Ok(file) if path.extension().is_some_and(|own| own == ending) => file.len(),
        _ => 0,
    };
    paths.map(size).sum()
}

/// Prints each page's best of several turns, since one run can be off by a third.
fn compare(sites: &[Site]) {
    const NAMES: [&str; 6] = [
        "download with gzip, MB",
        "download with Brotli, MB",
        "first picture, ms",
        "longest later frame, ms",
        "median frame, ms",
        "draw calls",
    ];
    let mut best = vec![[f64::MAX; NAMES.len()]; sites.len()];
    for _ in 0..TURNS {
        for (site, best) in sites.iter().zip(&mut best) {
            let [gzip, brotli] =
                ["gz", "br"].map(|it| size_of_files(&site.folder, it) as f64 / 1e6);
            let mut visit = site.visit(FIGHT);
            let first = visit.tools.evaluate("cost.firstDraw").as_f64().expect("it is a time");
            let longest_early = visit.longest_frame(START);
            let steady = visit.frames(STEADY);
            let ([median, draws], [longest, _]) =
                (steady[steady.len() / 2], steady[steady.len() - 1]);
            let turn = [gzip, brotli, first, longest.max(longest_early), median, draws];
            *best = std::array::from_fn(|row| best[row].min(turn[row]));
        }
    }
    for (row, name) in NAMES.into_iter().enumerate() {
        let ours = best[0][row];
        let other =
            best.get(1).map(|it| format!(" against {:.2}: {:.2} times", it[row], ours / it[row]));
        println!("{name:28}{ours:8.2}{}", other.unwrap_or_default());
    }
}

/// Prints the longest frame in each screen's first opening, and what an idle menu costs.
fn tour(site: &Site) {
    let mut visit = site.visit("?verbose&quality=low&round-seconds=2");
    visit.frames(IDLE);
    let idle = visit.frames(STEADY);
    let work = idle.iter().map(|[time, _]| time).sum::<f64>() / STEADY.as_secs_f64();
    println!("An idle menu works for {work:.1} ms a second.");
    visit.tools.tap("ShiftLeft");
    for (name, id) in TOUR {
        let place = visit.page.process.widget(id);
        visit.frames(Duration::ZERO);
        visit.tools.click(place);
        visit.page.process.expect_click(id);
        let longest = visit.longest_frame(Duration::from_millis(400));
        if !name.is_empty() {
            println!("Opening {name} takes {longest:.0} ms.");
        }
    }
    visit.page.process.wait_for("screen: Results");
    println!("That match and its results take {:.0} ms at most.", visit.longest_frame(START));
}

/// Prints the longest frame in opening an arena and a replay of the usual size, and of ten times that.
fn open_files(site: &Site) {
    let folder = TempDir::new().expect("there is a folder for temporary files");
    let mut visit = site.visit("?verbose&quality=low&training");
    let mut open = |file: &Path, what: String| {
        visit.frames(Duration::from_secs(1));
        visit.tools.drop_file(file);
        visit.page.process.wait_for("showing: ");
        println!("Opening {what} takes {:.0} ms.", visit.longest_frame(Duration::from_secs(2)));
    };
    for solids in [24, 240] {
        let file = folder.path().join(format!("pillars{solids}.ron"));
        std::fs::write(&file, pillar_arena(solids)).expect("the file can be written");
        open(&file, format!("an arena of {solids} solids"));
    }
    for minutes in [3, 30] {
        let file = folder.path().join(format!("{minutes}.coyote"));
        let args =
            format!("netsim --players 4 --frames {} --replay {}", minutes * 3600, file.display());
        assert_eq!(coyote(args.split(' ')).status, Some(0), "a replay can be made");
        open(&file, format!("a replay of {minutes} minutes"));
    }
}
