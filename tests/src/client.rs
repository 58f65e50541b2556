//! The real window and the real page, driven by real key presses and clicks.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::network::{is_root, network_number};
use crate::{Finished, Machine, Process, eventually, program, web_client};

/// Without the flags that stop its background traffic, Chromium calls home at every start.
const CHROMIUM_FLAGS: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync --enable-logging=stderr --test-type";

/// A debugging port keeps a headless browser open.
const HEADLESS: &str = "--headless --remote-debugging-port=0 --window-size=640,480 \
    --autoplay-policy=document-user-activation-required";

/// A page in a browser of its own.
pub struct Page {
    /// The browser, whose log has the page's console.
    pub process: Process,
    profile: TempDir,
}

impl Page {
    /// Opens `url` in headless Chromium.
    pub fn headless(url: &str) -> Self {
        Self::open(url, |chromium| chromium.args(HEADLESS.split_whitespace()))
    }

    /// The same on `machine`, where it takes any certificate.
    pub fn headless_on(machine: &Machine, url: &str) -> Self {
        Self::start(|profile| {
            machine.there(
                chromium(profile)
                    .args(HEADLESS.split_whitespace())
                    .args(["--ignore-certificate-errors", url]),
            )
        })
    }

    /// Opens `url` in headless Firefox.
    pub fn firefox(url: &str) -> Self {
        Self::start(|profile| firefox(profile, url))
    }

    /// The same on `machine`.
    pub fn firefox_on(machine: &Machine, url: &str) -> Self {
        Self::start(|profile| machine.there(&firefox(profile, url)))
    }

    /// Opens `url` in a Chromium with more settings.
    pub fn open(url: &str, configure: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        Self::start(|profile| {
            let mut chromium = chromium(profile);
            configure(&mut chromium).arg(url);
            chromium
        })
    }

    fn start(command: impl FnOnce(&Path) -> Command) -> Self {
        let profile = TempDir::new().expect("there is a folder for temporary files");
        Self { process: Process::spawn(&mut command(profile.path())), profile }
    }
}

fn firefox(profile: &Path, url: &str) -> Command {
    let console = r#"user_pref("devtools.console.stdout.content", true);"#;
    std::fs::write(profile.join("user.js"), console).expect("the profile can be written");
    // Its console quotes each line, and this undoes that.
    let script = r#""${FIREFOX:-firefox-esr}" --headless --no-remote --profile "$HOME" "$0" | sed -u 's/\\"/"/g'"#;
    let mut firefox = Command::new("sh");
    firefox.args(["-c", script, url]).env("HOME", profile);
    firefox
}

fn chromium(profile: &Path) -> Command {
    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(CHROMIUM_FLAGS.split_whitespace()).args(is_root().then_some("--no-sandbox"));
    chromium.arg(format!("--user-data-dir={}", profile.display()));
    chromium
}

const WEBKIT_TOOLBAR: u32 = 38;

/// An X server with no screen behind it.
pub struct Display {
    name: String,
    size: [u32; 2],
    _server: Process,
}

/// The game in a window that fills its display.
pub struct Client<'a> {
    display: &'a Display,
    program: Program,
}

enum Program {
    Desktop(Process),
    Browser(Page),
}

impl Display {
    /// Starts one. A private network has room for one at a time.
    pub fn start(size @ [width, height]: [u32; 2]) -> Self {
        let (number, screen) = (100 + network_number() % 50_000, format!("{width}x{height}x24"));
        let name = format!(":{number}");
        let mut server = Process::spawn(Command::new("Xvfb").args([
            &name,
            "-screen",
            "0",
            &screen,
            "-displayfd",
            "1",
            "-nolock",
            "-noreset",
        ]));
        server.wait_for(&number.to_string());
        Self { name, size, _server: server }
    }

    /// What `DISPLAY` is for its clients.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Starts the desktop game, with its settings in `config`.
    pub fn desktop(&self, config: &Path, args: &[&str]) -> Client<'_> {
        self.desktop_with(config, |game| game.args(args))
    }

    /// The same, with more than arguments.
    pub fn desktop_with(
        &self,
        config: &Path,
        configure: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Client<'_> {
        let mut game = program("coyote-clash");
        game.args(["--verbose", "--window", &format!("{}x{}", self.size[0], self.size[1])]);
        game.arg("--config")
            .arg(config)
            .arg("--web")
            .arg(web_client())
            .env("DISPLAY", &self.name)
            .env_remove("WAYLAND_DISPLAY");
        let mut process = Process::spawn(configure(&mut game));
        self.focus_game(&mut process);
        Client { display: self, program: Program::Desktop(process) }
    }

    /// Fills it with a Wayland compositor, whose socket is `wayland` in `folder`.
    pub fn weston(&self, folder: &Path) -> Process {
        let mut weston = Command::new("weston");
        weston.args(
            "--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --socket=wayland"
                .split(' '),
        );
        weston.args([format!("--width={}", self.size[0]), format!("--height={}", self.size[1])]);
        let mut weston =
            Process::spawn(weston.env("XDG_RUNTIME_DIR", folder).env("DISPLAY", &self.name));
        // Weston loads its shell after it has opened its socket. It echoes its arguments before
        // both, and the slash tells the shell's path from the argument.
        weston.wait_for("/kiosk-shell.so");
        weston
    }

    /// Gives its keyboard the layout of a country, such as `fr`.
    pub fn set_layout(&self, country: &str) {
        self.run(Command::new("setxkbmap").arg(country));
    }

    /// Opens `url`, which should ask for `verbose`, in a Chromium that shows nothing but the page.
    pub fn browser(&self, url: &str) -> Client<'_> {
        let size = format!("--window-size={},{}", self.size[0], self.size[1]);
        let mut page = Page::open(url, |chromium| {
            chromium.args(["--kiosk", "--window-position=0,0", &size]).env("DISPLAY", &self.name)
        });
        self.focus_game(&mut page.process);
        Client { display: self, program: Program::Browser(page) }
    }

    /// Opens `url`, which should ask for `verbose`, in WebKit's own small browser.
    pub fn webkit(&self, url: &str) -> Client<'_> {
        let mut page = Page::start(|profile| {
            let mut webkit = Command::new("sh");
            let script = r#"exec stdbuf -oL /usr/lib/*/webkit2gtk-4.1/MiniBrowser "$@""#;
            webkit.args([
                "-c",
                script,
                "sh",
                "--enable-write-console-messages-to-stdout=true",
                url,
            ]);
            webkit.env("HOME", profile).env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY");
            // On Linux, its compiler's threads race with the page, and crash one start in fifteen.
            webkit.env("JSC_useConcurrentJIT", "0");
            webkit
        });
        self.focus_game(&mut page.process);
        // Its toolbar goes off the top of the display.
        let [width, height] = [self.size[0], self.size[1] + WEBKIT_TOOLBAR];
        self.xdotool(&format!(
            "getwindowfocus windowsize {width} {height} windowmove -- %1 0 -{WEBKIT_TOOLBAR}"
        ));
        Client { display: self, program: Program::Browser(page) }
    }

    /// Gives the game the keyboard once it has a window, as there is no window manager to do that.
    fn focus_game(&self, game: &mut Process) {
        let mut focus = Command::new("timeout");
        focus
            .args(
                "3 xdotool search --onlyvisible --name --class Coyote|Weston|MiniBrowser windowfocus --sync"
                    .split(' '),
            )
            .env("DISPLAY", &self.name);
        eventually("the game's window", || {
            game.assert_running();
            std::thread::sleep(Duration::from_millis(150));
            Finished::of(&mut focus).status.filter(|status| *status == 0)
        });
    }

    /// Runs an `xdotool` script.
    pub fn xdotool(&self, script: &str) {
        self.run(Command::new("timeout").args(["120", "xdotool"]).args(script.split_whitespace()));
    }

    /// Saves what is on the display.
    pub fn screenshot(&self, file: &Path) {
        self.run(Command::new("import").args(["-window", "root"]).arg(file));
    }

    fn run(&self, command: &mut Command) -> String {
        let finished = Finished::of(command.env("DISPLAY", &self.name));
        assert_eq!(finished.status, Some(0), "{command:?}: {finished:?}");
        finished.stdout
    }
}

impl Client<'_> {
    /// The game's log.
    pub fn process(&mut self) -> &mut Process {
        match &mut self.program {
            Program::Desktop(process) | Program::Browser(Page { process, .. }) => process,
        }
    }

    /// Waits for a line of the log, and gives what follows `text` in it.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.process().wait_for(text)
    }

    /// Waits until whatever has been pressed so far is in the picture.
    pub fn settle(&mut self) {
        self.process().wait_for_frames();
    }

    /// Waits until the page has the widget `id`, clicks it, and checks that the game took that.
    #[track_caller]
    pub fn click(&mut self, id: &str) {
        let mut pointer = None;
        // The page may be laid out anew while the pointer is on its way.
        eventually("the widget at rest", || {
            let place @ [x, y] = self.process().widget(id);
            if pointer == Some(place) {
                return Some(());
            }
            self.display.xdotool(&format!("mousemove {x} {y}"));
            pointer = Some(place);
            None
        });
        self.display.xdotool("click 1");
        self.process().expect_click(id);
    }

    /// The colour of each pixel that the screen has inside the widget `id`, such as `#FFB340`.
    #[track_caller]
    pub fn pixels_of(&mut self, id: &str) -> Vec<String> {
        let [[x, y], [width, height]] = self.process().inside_of(id);
        self.settle();
        let crop = format!("{width}x{height}+{x}+{y}");
        let list = self.display.run(
            Command::new("import")
                .args(["-window", "root", "-crop", &crop, "-depth", "8", "txt:-"]),
        );
        list.lines()
            .skip(1)
            .filter_map(|line| line.split(' ').find(|word| word.starts_with('#')))
            .map(Into::into)
            .collect()
    }

    /// Opens another tab in front of the page, and waits until the page knows that it is hidden.
    pub fn hide_tab(&mut self) {
        let Program::Browser(page) = &self.program else { panic!("only a page has a tab") };
        self.display.run(chromium(page.profile.path()).arg("about:blank"));
        self.wait_for("tab: hidden");
    }

    /// Runs an `xdotool` script again and again until the log has `text`.
    #[track_caller]
    pub fn repeat_until(&mut self, script: &str, text: &str) {
        for _ in 0..400 {
            self.display.xdotool(script);
            if self.process().wait_up_to(Duration::from_millis(300), text).is_some() {
                return;
            }
        }
        panic!("`{script}` never led to {text:?}");
    }
}
