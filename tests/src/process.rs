//! The real programs, as child processes that end with the test that started them.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;

/// Nothing that a test waits for takes this long, even with two cores and no GPU.
pub const PATIENCE: Duration = Duration::from_secs(240);
/// A game reads its input on every frame. So a click is lost if frames go on this long without it.
const CLICK_PATIENCE: Duration = Duration::from_secs(10);
/// A little longer than the game waits for the second half of a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(450);
/// A program that logs one of these will not do what a test is waiting for, unless the test is
/// waiting for that very line.
const FAILURES: [&str; 8] = [
    "panicked at",
    "WebProcess CRASHED",
    "screen: Disconnected",
    "The game could not be downloaded",
    "The game could not start",
    "The game has stopped",
    "This browser cannot run the game",
    "This link cannot be opened",
];

/// Calls `find` until it finds something. `what` names that in the failure's message.
#[track_caller]
pub fn eventually<T>(what: &str, mut find: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(Instant::now() < deadline, "never saw {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

fn target_folder() -> PathBuf {
    let own = env::current_exe().expect("a program knows its path");
    own.ancestors()
        .find(|folder| folder.ends_with("debug"))
        .and_then(|debug| debug.parent())
        .expect("this is a debug build")
        .into()
}

/// Something in the target folder.
pub(crate) fn built(path: &str) -> PathBuf {
    let path = target_folder().join(path);
    assert!(path.exists(), "{} is missing; `cargo xtask test` builds it", path.display());
    path
}

/// A command for one of the project's programs.
pub fn program(name: &str) -> Command {
    Command::new(built(&format!("debug/{name}")))
}

/// The folder of the web client.
pub fn web_client() -> PathBuf {
    built("web-client")
}

/// The folder of the Bevy example's page, which has no renderer.
pub fn platformer_page() -> PathBuf {
    built("platformer-page")
}

/// Runs `coyote` to its end.
pub fn coyote(args: impl IntoIterator<Item: AsRef<OsStr>>) -> Finished {
    Finished::of(program("coyote").args(args))
}

/// The number under `key` in a line of results. It is a failure if there is none.
#[track_caller]
pub fn figure(line: &Value, key: &str) -> f64 {
    line[key].as_f64().unwrap_or_else(|| panic!("there is no number called {key} in {line}"))
}

/// What a program left behind.
#[derive(Debug)]
pub struct Finished {
    /// Its exit status, unless a signal ended it.
    pub status: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Finished {
    /// Runs `command` to its end, which must not be a panic.
    pub fn of(command: &mut Command) -> Self {
        let output =
            command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { status: output.status.code(), stdout, stderr }
    }

    /// The last line of its output, as JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(self.stdout.lines().last().unwrap_or_default())
            .unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// Checks that it ended with `status`, and that its message has all of `words`.
    #[track_caller]
    pub fn assert_fails(&self, status: i32, words: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(
            words.iter().all(|word| self.stderr.contains(word)),
            "expected {words:?} in: {}",
            self.stderr
        );
    }
}

/// A running program whose output can be waited for. Dropping it ends it.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    /// Every line that has been read so far, from both outputs.
    pub log: Vec<String>,
    /// When the game was last seen to take a click.
    clicked_at: Option<Instant>,
}

impl Process {
    /// Starts `command`.
    pub fn spawn(command: &mut Command) -> Self {
        let piped = command
            .env("NO_COLOR", "1")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child =
            piped.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let (sender, lines) = mpsc::channel();
        forward(child.stdout.take(), sender.clone());
        forward(child.stderr.take(), sender);
        Self { child, lines, log: Vec::new(), clicked_at: None }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Stops it for `time`, as a machine that goes to sleep does.
    pub fn pause_for(&self, time: Duration) {
        self.signal("STOP");
        std::thread::sleep(time);
        self.signal("CONT");
    }

    /// Sends it the signal of this name.
    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.id());
        let finished = Finished::of(Command::new("sh").args(["-ec", &script]));
        assert_eq!(finished.status, Some(0), "{finished:?}");
    }

    /// Fails, with its last words, if it has ended.
    #[track_caller]
    pub fn assert_running(&mut self) {
        if let Some(status) = self.child.try_wait().expect("a child can be waited for") {
            while let Ok(line) = self.lines.recv_timeout(Duration::from_secs(1)) {
                self.log.push(line);
            }
            panic!("it ended with {status}:\n{}", self.tail());
        }
    }

    /// Reads on to the next line that has `text`, and gives what follows that.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_up_to(PATIENCE, text)
            .unwrap_or_else(|| panic!("never saw {text:?} in:\n{}", self.tail()))
    }

    /// Like [`wait_for`](Self::wait_for), for a program that the test has broken on purpose. That may
    /// log any number of failures first.
    #[track_caller]
    pub fn wait_past_failures_for(&mut self, text: &str) -> String {
        self.read_to(text, PATIENCE, &[])
            .unwrap_or_else(|| panic!("never saw {text:?} in:\n{}", self.tail()))
    }

    /// Like [`wait_for`](Self::wait_for), but gives up after `patience`.
    #[track_caller]
    pub fn wait_up_to(&mut self, patience: Duration, text: &str) -> Option<String> {
        self.read_to(text, patience, &FAILURES)
    }

    #[track_caller]
    fn read_to(&mut self, text: &str, patience: Duration, failures: &[&str]) -> Option<String> {
        let deadline = Instant::now() + patience;
        loop {
            let line =
                match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                    Ok(line) => line,
                    Err(RecvTimeoutError::Timeout) => return None,
                    Err(RecvTimeoutError::Disconnected) => {
                        panic!("it ended before {text:?}:\n{}", self.tail())
                    }
                };
            let rest = line.split_once(text).map(|(_, rest)| rest.to_owned());
            let has_failed = failures.iter().any(|failure| line.contains(failure));
            self.log.push(line);
            if rest.is_some() {
                return rest;
            }
            assert!(!has_failed, "it failed before {text:?}:\n{}", self.tail());
        }
    }

    /// Waits until a verbose game has drawn several frames that all began after this call.
    #[track_caller]
    pub fn wait_for_frames(&mut self) {
        self.read_for(Duration::ZERO);
        for _ in 0..2 {
            self.wait_for("drawn: ");
        }
    }

    /// Reads whatever it logs within `time`.
    #[track_caller]
    pub fn read_for(&mut self, time: Duration) {
        // No line has a line break in it.
        self.wait_up_to(time, "\n");
    }

    /// Checks that a verbose game takes the click or tap just made, and on the widget `id`.
    #[track_caller]
    pub fn expect_click(&mut self, id: &str) {
        let mut taken = self.wait_up_to(CLICK_PATIENCE, "click: ");
        // One frame may take longer than that, so a click is lost only once frames have followed.
        let late_from = self.log.len();
        let mut late_frames = 0;
        let deadline = Instant::now() + PATIENCE;
        while taken.is_none() {
            assert!(late_frames < 2, "the click on {id} never reached the game:\n{}", self.tail());
            assert!(Instant::now() < deadline, "the game stopped drawing:\n{}", self.tail());
            taken = self.wait_up_to(Duration::from_secs(1), "click: ");
            late_frames = self.log[late_from..].iter().filter(|line| is_frame(line)).count();
        }
        assert!(
            taken.is_some_and(|act| act.starts_with(id)),
            "the click missed {id}:\n{}",
            self.tail()
        );
        self.clicked_at = Some(Instant::now());
    }

    /// Waits until a verbose game's page has the widget `id`, and gives the middle of that.
    #[track_caller]
    pub fn widget(&mut self, id: &str) -> [u32; 2] {
        self.middle_and_size(id)[0]
    }

    /// Waits for the widget `id`, and gives the corner and the size of a part of it that nothing
    /// behind shows through.
    #[track_caller]
    pub fn inside_of(&mut self, id: &str) -> [[u32; 2]; 2] {
        let [[x, y], size] = self.middle_and_size(id);
        let [width, height] = size.map(|side| side - size[1] / 4);
        [[x - width / 2, y - height / 2], [width, height]]
    }

    #[track_caller]
    fn middle_and_size(&mut self, id: &str) -> [[u32; 2]; 2] {
        // The game would ignore a click that came sooner, if the widget is where the last one was.
        if let Some(clicked_at) = self.clicked_at.take() {
            thread::sleep(DOUBLE_CLICK.saturating_sub(clicked_at.elapsed()));
        }
        self.wait_for_frames();
        let sign = format!("widget: {id} @ ");
        let mut this_page = self
            .log
            .iter()
            .rev()
            .take_while(|line| !line.contains("page: ") && !line.contains("screen: "));
        let known = this_page.find_map(|line| Some(line.split_once(&sign)?.1.to_owned()));
        let place = known.unwrap_or_else(|| self.wait_for(&sign));
        let mut numbers = place.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse);
        [[(); 2]; 2]
            .map(|pair| pair.map(|()| numbers.next().expect("a widget has a place and a size")))
    }

    /// The least width or height that any widget has had.
    pub fn smallest_widget(&self) -> u32 {
        let sizes = self
            .log
            .iter()
            .filter_map(|line| Some(line.split_once("widget: ")?.1.split_once(" size ")?.1));
        let sides =
            sizes.flat_map(|size| size.split(|letter: char| !letter.is_ascii_digit()).take(2));
        sides
            .map(|side| side.parse().expect("a size is two numbers"))
            .min()
            .expect("there has been a widget")
    }

    /// Reads on to the next line of results.
    #[track_caller]
    pub fn result(&mut self) -> Value {
        self.result_within(PATIENCE).unwrap_or_else(|| panic!("no result in:\n{}", self.tail()))
    }

    /// Like [`result`](Self::result), but gives up after `patience`.
    #[track_caller]
    pub fn result_within(&mut self, patience: Duration) -> Option<Value> {
        const START: &str = r#"{"frames":"#;
        let line = format!("{START}{}", self.wait_up_to(patience, START)?);
        // A browser's log has more after the line itself.
        let result = serde_json::Deserializer::from_str(&line).into_iter().next();
        Some(result.and_then(Result::ok).unwrap_or_else(|| panic!("bad JSON: {line}")))
    }

    /// Waits for it to end by itself, and gives its exit status.
    #[track_caller]
    pub fn exit_status(&mut self) -> Option<i32> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            match self.child.try_wait().expect("a child can be waited for") {
                Some(status) => return status.code(),
                None => thread::sleep(Duration::from_millis(20)),
            }
        }
        panic!("it did not end:\n{}", self.tail());
    }

    /// Waits for it to end with status 0 and no panic, and gives all that it logged.
    #[track_caller]
    pub fn finish(&mut self) -> String {
        let status = self.exit_status();
        self.log.extend(&self.lines);
        let output = self.log.join("\n");
        assert!(status == Some(0) && !output.contains("panicked"), "status {status:?}:\n{output}");
        output
    }

    /// The end of what has been read, for a failure's message.
    pub fn tail(&self) -> String {
        // A game that waits logs only its frames, which would push out what led to the wait.
        let lines: Vec<_> =
            self.log.iter().map(String::as_str).filter(|line| !is_frame(line)).collect();
        lines[lines.len().saturating_sub(60)..].join("\n")
    }
}

fn is_frame(line: &str) -> bool {
    line.contains("drawn: ")
}

fn forward(output: Option<impl Read + Send + 'static>, lines: Sender<String>) {
    let output = BufReader::new(output.expect("the output is piped"));
    thread::spawn(move || {
        output.lines().map_while(Result::ok).try_for_each(|line| lines.send(line))
    });
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
