//! How soon a real key reaches a submitted frame, and how little an idle menu draws.

use std::time::{Duration, Instant};

use coyote_tests::{DevTools, Display, Process, TestServer, in_private_network};
use tempfile::TempDir;

const JUMPS: usize = 4;
/// A jump rises by many times this in its first frame, in metres.
const OFF_THE_FLOOR: f32 = 0.01;
/// A jump is over in less than this.
const LANDING: Duration = Duration::from_millis(1500);
/// Presses Space right after a frame, and says so in the log.
const PRESS_BETWEEN_FRAMES: &str = "requestAnimationFrame(() => setTimeout(() => {
    console.log('pressing');
    const send = (type) => game.dispatchEvent(new KeyboardEvent(type, { code: 'Space', key: ' ' }));
    send('keydown');
    setTimeout(send, 300, 'keyup');
}))";
const COUNT_FRAMES: &str = "window.frameCount = 0;
    const request = requestAnimationFrame;
    requestAnimationFrame = (callback) => request((time) => { frameCount += 1; callback(time); });";

/// A frame that the game has submitted.
struct Submitted {
    number: u64,
    /// How high it draws the player's foot.
    height: f32,
}

impl Submitted {
    fn read(line: &str) -> Self {
        let words = Vec::from_iter(line.split(' '));
        Self { number: words[0].parse().unwrap(), height: words[2].parse().unwrap() }
    }

    fn next(game: &mut Process) -> Self {
        Self::read(&game.wait_for("submitted: "))
    }

    fn latest(game: &Process) -> Self {
        Self::read(game.log.iter().rev().find_map(|line| line.split_once("submitted: ")).unwrap().1)
    }

    /// How many frames after this one the player is first drawn in the air.
    fn frames_to_jump(&self, game: &mut Process) -> u64 {
        let mut later = std::iter::repeat_with(|| Self::next(game)).take(60);
        let risen = later.find(|frame| frame.height > self.height + OFF_THE_FLOOR);
        risen.expect("the jump is drawn").number - self.number
    }
}

#[test]
fn on_the_desktop_a_press_changes_the_next_frame_that_is_submitted() {
    in_private_network(|| {
        let (display, config) = (Display::start([640, 400]), TempDir::new().unwrap());
        let mut game =
            display.desktop(config.path(), &["--training", "--quality", "low", "--log-frames"]);
        let game = game.process();
        game.wait_for("submitted: ");
        for _ in 0..JUMPS {
            game.read_for(LANDING);
            // Stopped, it is certain which frame the game is in when the key goes down.
            game.signal("STOP");
            game.read_for(Duration::from_millis(300));
            let before = Submitted::latest(game);
            display.xdotool("keydown space");
            game.signal("CONT");
            // The frame that was under way may have read its input already.
            let frames = before.frames_to_jump(game);
            assert!(frames <= 2, "the jump took {frames} frames");
            println!("In the window, a jump is drawn {frames} frames after the last whole one.");
            display.xdotool("keyup space");
        }
    });
}

#[test]
fn in_the_page_a_press_changes_the_next_frame_that_is_submitted() {
    in_private_network(|| {
        let server = TestServer::start();
        let address = format!("{}?training&quality=low&log-frames", server.origin);
        let (mut page, mut tools) = DevTools::open(&address, "");
        let game = &mut page.process;
        game.wait_for("submitted: ");
        for _ in 0..JUMPS {
            game.read_for(LANDING);
            tools.evaluate(PRESS_BETWEEN_FRAMES);
            game.wait_for("pressing");
            let frames = Submitted::latest(game).frames_to_jump(game);
            assert_eq!(frames, 1);
            println!("In the page, a jump is drawn {frames} frame after its key.");
        }
    });
}

#[test]
fn an_idle_menu_draws_two_frames_a_second_and_the_first_key_both_wakes_it_and_acts() {
    in_private_network(|| {
        let server = TestServer::start();
        let address = format!("{}?verbose&quality=low", server.origin);
        let (mut page, mut tools) = DevTools::open(&address, COUNT_FRAMES);
        page.process.wait_for("dozing: true");
        let start = Instant::now();
        tools.evaluate("frameCount = 0");
        tools.wait_until("frameCount >= 8");
        assert!(start.elapsed() > Duration::from_millis(2500), "{:?}", start.elapsed());
        let read = page.process.log.len();
        tools.tap("Enter");
        page.process.wait_for("cue: RoundStart");
        assert!(page.process.log[read..].iter().any(|line| line.contains("dozing: false")));
    });
}
