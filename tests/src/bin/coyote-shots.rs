//! Captures the game's screens from the real window and the real page. `cargo xtask shots` runs it.

use std::fs::File;
use std::path::PathBuf;

use coyote_core::Button;
use coyote_replay::Recorder;
use coyote_rollback::Match;
use coyote_tests::{Client, Display, Dojo, Page, Process, TestServer, in_private_network, program};
use tempfile::TempDir;

/// From the spawn to within a sword's reach of the dummy.
const WALK_FRAMES: usize = 55;

/// Each arena, and the mode that it is shown in.
const FIGHTS: [(&str, &str); 7] = [
    ("canyon", "rounds"),
    ("cloister", "lives"),
    ("terraces", "hill"),
    ("foundry", "hill"),
    ("glacier", "lives"),
    ("millstone", "rounds"),
    ("quarry", "lives"),
];

const LANGUAGES: [&str; 2] = ["en", "ko"];

/// A group of pictures, by the name that asks for it alone.
type Part = (&'static str, fn(&Studio));

struct Studio {
    display: Display,
    folder: PathBuf,
    language: &'static str,
    suffix: String,
}

fn floor() -> Dojo {
    Dojo::default().block([-9.0, -1.0, -6.0], [9.0, 0.0, 6.0])
}

fn main() {
    let folder =
        PathBuf::from(std::env::args().nth(1).expect("the first argument is the folder to fill"));
    std::fs::create_dir_all(&folder).expect("the folder can be made");
    let words: Vec<_> = std::env::args().skip(2).collect();
    let parts: [Part; 6] = [
        ("menus", Studio::menus),
        ("names", Studio::names),
        ("fights", |studio| FIGHTS.into_iter().for_each(|(arena, mode)| studio.fight(arena, mode))),
        ("page", Studio::page),
        ("lab", Studio::lab),
        ("moves", Studio::moves),
    ];
    let size_in = |word: &str| {
        word.split_once('x').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]))
    };
    let size @ [width, height] = words.iter().find_map(|word| size_in(word)).unwrap_or([1280, 720]);
    let has = |name: &str| words.iter().any(|word| word == name);
    let language = LANGUAGES.into_iter().find(|language| has(language)).unwrap_or(LANGUAGES[0]);
    let named: Vec<_> = parts.into_iter().filter(|(name, _)| has(name)).collect();
    let is_known = |word: &str| {
        size_in(word).is_some() || word == language || named.iter().any(|part| part.0 == word)
    };
    if let Some(word) = words.iter().find(|word| !is_known(word)) {
        eprintln!("error: {word} is not a part, a size such as 1280x720, or one of {LANGUAGES:?}");
        std::process::exit(2);
    }
    in_private_network(|| {
        let suffix = format!("{language}-{width}x{height}");
        let studio =
            Studio { display: Display::start(size), folder: folder.clone(), language, suffix };
        if named.is_empty() { &parts[..] } else { &named }
            .iter()
            .for_each(|(_, capture)| capture(&studio));
    });
}

impl Studio {
    fn desktop(&self, args: &str, scene: impl FnOnce(&mut Client)) {
        let config = TempDir::new().expect("there is a folder for temporary files");
        let args: Vec<_> = args.split_whitespace().chain(["--language", self.language]).collect();
        scene(&mut self.display.desktop(config.path(), &args));
    }

    fn capture(&self, name: &str) {
        let file = self.folder.join(format!("{name}-{}.png", self.suffix));
        self.display.screenshot(&file);
        println!("{}", file.display());
    }

    /// Clicks each of `widgets`, and takes a picture of the page that is up once it has `sign`.
    fn capture_page(&self, game: &mut Client, widgets: &[&str], sign: &str, name: &str) {
        widgets.iter().for_each(|id| game.click(id));
        game.process().widget(sign);
        game.settle();
        self.capture(name);
    }

    fn menus(&self) {
        self.desktop("--name Dusty --round-seconds 6 --quality low", |game| {
            self.capture_page(game, &[], "Quit", "title");
            self.capture_page(game, &["Lesson(Begin)"], "Open(Pause)", "lesson");
            self.capture_page(game, &["Open(Pause)"], "Open(Title)", "pause");
            game.click("Open(Title)");
            self.capture_page(game, &["Open(Settings)"], "Set(Volume)", "settings");
            self.capture_page(game, &["Open(Comfort)"], "Set(Shake)", "comfort");
            self.capture_page(
                game,
                &["Open(Settings)", "Open(Controls)"],
                "Set(ResetBindings)",
                "controls",
            );
            self.capture_page(
                game,
                &["Open(Settings)", "Open(Title)", "Open(Online)"],
                "PasteLink",
                "online",
            );
            self.capture_page(game, &["Join(HostOnInternet)"], "Join(Agree)", "consent");
            ["Join(Leave)", "Join(HostHere)"].into_iter().for_each(|id| game.click(id));
            let link = game.wait_for("room: ");
            let _friend = Process::spawn(program("coyote").args([
                "peer",
                &link,
                "--key",
                "friend",
                "--fighter",
                "warden",
            ]));
            game.wait_for("members: 2");
            self.capture_page(game, &["Room(Named)"], "Room(Ready)", "lobby");
            self.capture_page(
                game,
                &["Join(Leave)", "Join(Leave)", "Open(Title)", "Open(Local)"],
                "Local(Start)",
                "local",
            );
            self.capture_page(game, &["Pick(Browse(Arena))"], "Pick(Take(0))", "arenas");
            self.capture_page(
                game,
                &["Open(Local)", "Pick(Browse(Seat(0)))"],
                "Pick(Take(0))",
                "fighters",
            );
            self.capture_page(game, &["Open(Local)", "Open(Rules)"], "Rule(Mode)", "rules");
            game.click("Open(Local)");
            game.click("Local(Start)");
            game.wait_for("outcome: Hit");
            self.capture("first-match");
            self.capture_page(game, &[], "Open(Title)", "results");
            self.capture_page(
                game,
                &["Open(Title)", "Open(Replays)"],
                "Replay(Play(0))",
                "replays",
            );
            game.click("Replay(Play(0))");
            game.wait_for("showing: Replay");
            self.display.xdotool("key Down Down Down Down Down h");
            game.settle();
            self.capture("replay");
            self.display.xdotool("key Escape");
            self.capture_page(game, &[], "Open(Match)", "replay-menu");
            self.capture_page(
                game,
                &["Open(Replays)", "Open(Title)", "Open(Training)"],
                "Lab(Train)",
                "training-menu",
            );
            game.click("Lab(Practise)");
            (0..4).for_each(|_| drop(game.wait_for("outcome: Hit")));
            self.capture("lag");
        });
    }

    /// Names in five scripts, drawn with the system's fonts.
    fn names(&self) {
        for [own, others @ ..] in
            [["José", "하늘", "Дима", "さくら"], ["سارة", "하늘", "Дима", "さくら"]]
        {
            let server = TestServer::start();
            let args = format!(
                "--join {} --name {own} --players 4 --mode rounds --round-seconds 5",
                server.link("")
            );
            self.desktop(&args, |game| {
                game.process().widget("Room(Ready)");
                let _pages = others
                    .map(|name| Page::headless(&server.link(&format!("bot&draw=off&name={name}"))));
                game.wait_for("members: 4");
                self.capture_page(game, &[], "Room(Ready)", &format!("names-{own}-lobby"));
                game.click("Room(Ready)");
                game.wait_for("cue: RoundStart");
                game.settle();
                self.capture(&format!("names-{own}-match"));
                self.capture_page(game, &[], "Room(Rematch)", &format!("names-{own}-results"));
            });
        }
    }

    fn fight(&self, arena: &str, mode: &str) {
        self.desktop(
            &format!("--bot --players 4 --quality high --arena {arena} --mode {mode}"),
            |game| {
                (0..14).for_each(|_| drop(game.wait_for("outcome: Hit")));
                self.capture(arena);
            },
        );
    }

    /// Opens a replay that ends on the frame `last`, and presses `keys`.
    fn scene(&self, name: &str, dojo: &Dojo, last: u32, keys: &str) {
        let (folder, (simulation, script)) =
            (TempDir::new().expect("there is a folder for temporary files"), dojo.prepare());
        let mut game =
            Match::local(simulation.clone()).expect("it is a match").ending_at(Some(last + 1));
        (0..=last).for_each(|frame| drop(game.tick(|seat, _| script.input(seat, frame))));
        let (path, names) = (
            folder.path().join("scene.coyote"),
            ["Dusty", "Howler", "Yip", "Sage"].map(String::from),
        );
        let recorded = File::create(&path)
            .and_then(|file| Recorder::new(file, &simulation, &names))
            .and_then(|mut recorder| {
                recorder.record(&game.take_final_frames())?;
                recorder.finish()
            });
        recorded.expect("the replay can be written");
        self.desktop(&format!("--quality high --replay {}", path.display()), |game| {
            game.settle();
            self.display.xdotool(&format!("key {keys}"));
            (0..2).for_each(|_| game.settle());
            self.capture(name);
        });
    }

    /// A hold, armour, a counter, a charge, a sentry, a low attack and a repeat, as a player sees
    /// them.
    fn moves(&self) {
        let cast = |kinds: [&str; 4]| {
            let places = [[-4.0, 0.0, 1.0], [-2.6, 0.0, 1.0], [1.5, 0.0, 1.5], [5.0, 0.0, -2.5]];
            (0..4).fold(floor().stock(), |dojo, seat| {
                dojo.fighter_with(
                    kinds[seat],
                    places[seat],
                    if seat % 2 == 0 { "" } else { "facing: (-1, 0)" },
                )
            })
        };
        let backing = |dojo: Dojo, seat, frame, button| {
            dojo.steer(seat, frame..=frame, [-0.1, 0.0]).tap(seat, frame, button)
        };
        let hold = cast(["grappler", "tumbler", "duelist", "warden"]).tap(0, 40, Button::Grab).tap(
            3,
            45,
            Button::Heavy,
        );
        self.scene("moves-hold", &backing(hold, 2, 50, Button::Special), 58, "Right");
        let shots =
            cast(["tumbler", "grappler", "ranger", "duelist"]).hold(2, 55..=99, Button::Heavy);
        let shots =
            [0, 30, 62].into_iter().fold(shots, |dojo, frame| dojo.tap(3, frame, Button::Light));
        self.scene(
            "moves-shots",
            &backing(backing(shots, 2, 0, Button::Special), 0, 58, Button::Heavy),
            72,
            "Right",
        );
    }

    fn lab(&self) {
        let sweep = floor().fighter("duelist", [-1.5, 0.0, 0.0]).foe([1.4, 0.0, 0.0]).tap(
            0,
            20,
            Button::Light,
        );
        let cone =
            floor().fighter("warden", [-2.5, 0.0, 0.0]).foe([2.1, 0.0, -1.0]).foe([0.9, 0.0, 2.4]);
        let cone = cone
            .solid("Cylinder(center: (-0.6, 1.2, -0.45), radius: 0.5, height: 2.4)")
            .tap(0, 20, Button::Special);
        let spin = floor()
            .fighter("duelist", [0.0; 3])
            .foe([1.5, 0.0, 0.0])
            .foe([-1.5, 0.0, 0.0])
            .tap(0, 20, Button::Special);
        let last_frames = [30, 37, spin.run(90).hits_on(1)[1] + 1];
        for ((name, dojo), last) in
            [("sweep", sweep), ("cone", cone), ("gates", spin)].into_iter().zip(last_frames)
        {
            self.scene(&format!("lab-{name}"), &dojo, last, "h Right");
        }
        self.desktop("--quality high --training", |game| {
            game.settle();
            // Time is frozen, so this plays the same at any frame rate.
            let steps = |frames: usize| format!("key --delay 1 {}", "period ".repeat(frames));
            let (approach, slash, spin) = (steps(WALK_FRAMES), steps(34), steps(40));
            self.display.xdotool(&format!(
                "key p r keydown d {approach} keyup d key j {slash} key l {spin}"
            ));
            game.settle();
            self.capture("training");
            self.display.xdotool("key Escape");
            self.capture_page(game, &[], "Open(Match)", "training-pause");
        });
    }

    fn page(&self) {
        let server = TestServer::start();
        let name = "%3Cb%3E%22x%22%3C/b%3E%ED%95%9C%EA%B8%80";
        let query =
            format!("verbose&quality=low&arena=terraces&name={name}&language={}", self.language);
        let mut page = self.display.browser(&server.link(&query));
        page.process().widget("Room(Ready)");
        let _friend = server.peer("--fighter ranger");
        page.wait_for("members: 2");
        self.capture_page(&mut page, &[], "Room(Ready)", "page-lobby");
        page.click("Room(Ready)");
        (0..3).for_each(|_| drop(page.wait_for("outcome: Hit")));
        page.settle();
        self.capture("page-match");
        self.display.xdotool("key Escape");
        page.click("Room(LeaveMatch)");
        page.wait_for("screen: Disconnected");
        self.capture_page(&mut page, &[], "Join(TryAgain)", "page-left");
    }
}
