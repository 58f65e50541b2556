//! Captures the game's screens from the real window and the real page. `cargo xtask shots` runs it.

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use coyote_tests::{Client, Display, Process, TestServer, in_private_network, program};
use tempfile::TempDir;

struct Studio {
    display: Display,
    folder: PathBuf,
    suffix: String,
}

fn main() {
    let folder = PathBuf::from(std::env::args().nth(1).expect("the first argument is the folder to fill"));
    std::fs::create_dir_all(&folder).expect("the folder can be made");
    in_private_network(|| {
        for size @ [width, height] in [[1280, 720], [640, 400]] {
            let studio =
                Studio { display: Display::start(size), folder: folder.clone(), suffix: format!("{width}x{height}") };
            studio.menus();
            ["mesa", "cloister", "terraces"].into_iter().for_each(|arena| studio.fight(arena));
            studio.page();
        }
    });
}

impl Studio {
    fn desktop(&self, args: &str, scene: impl FnOnce(&mut Client)) {
        let config = TempDir::new().expect("there is a folder for temporary files");
        scene(&mut self.display.desktop(config.path(), &args.split_whitespace().collect::<Vec<_>>()));
    }

    /// Takes a picture, once drawing without a GPU has had `seconds` to catch up.
    fn capture(&self, name: &str, seconds: f32) {
        sleep(Duration::from_secs_f32(seconds));
        let file = self.folder.join(Path::new(&format!("{name}-{}.png", self.suffix)));
        self.display.screenshot(&file);
        println!("{}", file.display());
    }

    fn menus(&self) {
        self.desktop("--name Dusty --round-seconds 5", |game| {
            game.wait_for("item: Quit");
            self.capture("title", 6.0);
            for (keys, name) in
                [("Down Down Return", "settings"), ("Up Up Return", "controls"), ("Escape Escape Down Return", "local")]
            {
                self.display.xdotool(&format!("key --delay 400 {keys}"));
                self.capture(name, 1.5);
            }
            self.display.xdotool("key --delay 400 Escape Return Return");
            let link = game.wait_for("room: ");
            let _friend = Process::spawn(program("coyote").args(["peer", &link, "--fighter", "warden"]));
            game.wait_for("members: 2");
            self.capture("lobby", 2.0);
            self.display.xdotool("key Return");
            game.wait_for("screen: Match");
            self.capture("countdown", 1.5);
            game.wait_for("screen: Results");
            self.capture("results", 2.0);
        });
    }

    fn fight(&self, arena: &str) {
        self.desktop(&format!("--bot --players 4 --arena {arena}"), |game| {
            (0..5).for_each(|_| drop(game.wait_for("outcome: Hit")));
            self.capture(arena, 0.2);
        });
    }

    fn page(&self) {
        let server = TestServer::start();
        let mut page =
            self.display.browser(&server.link("verbose&name=%3Cb%3E%22x%22%3C/b%3E%ED%95%9C%EA%B8%80&arena=terraces"));
        page.wait_for("item: Ready");
        let _friend = server.peer("--fighter ranger");
        page.wait_for("members: 2");
        self.capture("page-lobby", 6.0);
        self.display.xdotool("key Return");
        page.wait_for("outcome: Hit");
        self.capture("page-match", 0.5);
    }
}
