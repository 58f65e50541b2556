//! Captures the game's screens from the real window and the real page. `cargo xtask shots` runs it.

use std::path::PathBuf;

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
            ["canyon", "cloister", "terraces"].into_iter().for_each(|arena| studio.fight(arena));
            studio.page();
        }
    });
}

impl Studio {
    fn desktop(&self, args: &str, scene: impl FnOnce(&mut Client)) {
        let config = TempDir::new().expect("there is a folder for temporary files");
        scene(&mut self.display.desktop(config.path(), &args.split_whitespace().collect::<Vec<_>>()));
    }

    fn capture(&self, name: &str) {
        let file = self.folder.join(format!("{name}-{}.png", self.suffix));
        self.display.screenshot(&file);
        println!("{}", file.display());
    }

    /// Presses `keys`, and takes a picture of the page that is up once the log has had `sign`.
    fn capture_page(&self, game: &mut Client, keys: &str, sign: &str, name: &str) {
        if !keys.is_empty() {
            self.display.xdotool(&format!("key {keys}"));
        }
        game.wait_for(sign);
        game.wait_for("page is on screen");
        self.capture(name);
    }

    fn menus(&self) {
        self.desktop("--name Dusty --round-seconds 6", |game| {
            self.capture_page(game, "", "item: Quit", "title");
            self.capture_page(game, "Down Down Return", "screen: Settings", "settings");
            self.capture_page(game, "Up Up Return", "screen: Controls", "controls");
            self.display.xdotool("key Escape Escape Return Return");
            let link = game.wait_for("room: ");
            let _friend = Process::spawn(program("coyote").args(["peer", &link, "--fighter", "warden"]));
            self.capture_page(game, "", "when everyone is ready", "lobby");
            self.capture_page(game, "Up Return Escape Down Return", "screen: Local", "local");
            self.display.xdotool("key Return");
            game.wait_for("outcome: Hit");
            self.capture("first-match");
            self.capture_page(game, "", "screen: Results", "results");
        });
    }

    fn fight(&self, arena: &str) {
        self.desktop(&format!("--bot --players 4 --arena {arena}"), |game| {
            (0..14).for_each(|_| drop(game.wait_for("outcome: Hit")));
            self.capture(arena);
        });
    }

    fn page(&self) {
        let server = TestServer::start();
        let name = "%3Cb%3E%22x%22%3C/b%3E%ED%95%9C%EA%B8%80";
        let mut page = self.display.browser(&server.link(&format!("verbose&quality=low&arena=terraces&name={name}")));
        page.wait_for("item: Ready");
        let _friend = server.peer("--fighter ranger");
        self.capture_page(&mut page, "", "when everyone is ready", "page-lobby");
        self.display.xdotool("key Return");
        (0..3).for_each(|_| drop(page.wait_for("outcome: Hit")));
        self.capture("page-match");
    }
}
