//! The lab: the checker, frame data, the overlay, training, practice and the timeline.

mod check;
mod dummy;
mod export;
mod limits;
mod moves;
mod overlay;
mod practice;
mod timeline;
mod training;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use coyote_bot::Level;
use coyote_content::Content;
use coyote_core::{Event, Events, Hit, Input, Inputs, MatchSetup, Seat, State};
use coyote_lab::{Bots, Training};
use coyote_rollback::Simulation;
use coyote_tests::Dojo;
use tempfile::TempDir;

const PLAYER: Seat = Seat::ALL[0];
const DUMMY: Seat = Seat::ALL[1];
const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets")
}

/// A copy of the dojo's content, to be changed.
struct Folder(TempDir);

impl Folder {
    fn dojo() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::copy(Dojo::folder().join("tuning.ron"), folder.path().join("tuning.ron")).unwrap();
        for kind in ["fighters", "arenas"] {
            fs::create_dir(folder.path().join(kind)).unwrap();
            for file in Dojo::folder().join(kind).read_dir().unwrap().map(Result::unwrap) {
                fs::copy(file.path(), folder.path().join(kind).join(file.file_name())).unwrap();
            }
        }
        folder
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(self, file: &str, text: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path().join(file).parent().unwrap()).unwrap();
        fs::write(self.path().join(file), text).unwrap();
        self
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path().join(file)).unwrap()
    }

    #[track_caller]
    fn edit(self, file: &str, from: &str, to: &str) -> Self {
        let text = self.read(file);
        assert!(text.contains(from), "{file} has no {from}");
        self.write(file, text.replacen(from, to, 1))
    }
}

/// A real match of bots, with its countdown, rounds and aim assist, and every state of a straight
/// run.
struct Recording {
    simulation: Simulation,
    inputs: Vec<Inputs>,
    /// One more than the inputs: the first is the start.
    states: Vec<State>,
}

impl Recording {
    fn of(content: &Content, fighters: &[&str], frames: u32) -> Self {
        let mut rules = content.rules("cloister", fighters).unwrap();
        (rules.seed, rules.options.rounds_to_win) = (3, 99);
        let simulation = Simulation::new(MatchSetup::new(rules).unwrap());
        let (mut state, mut events, mut bots) =
            (simulation.first_state(), Events::default(), Bots::new(&simulation, Level::Hard, 3));
        let (mut inputs, mut states) = (Vec::new(), vec![state]);
        for _ in 0..frames {
            let pressed = Seat::ALL.map(|seat| bots.input(seat, &state));
            simulation.step(&mut state, &pressed, &mut events);
            inputs.push(pressed);
            states.push(state);
        }
        Self { simulation, inputs, states }
    }

    fn brawl(frames: u32) -> Self {
        Self::of(&Content::stock(), &["duelist", "grappler", "ranger", "ranger"], frames)
    }
}

fn train(dojo: &Dojo) -> Training {
    Training::new(&dojo.prepare().0, PLAYER).unwrap()
}

/// Runs training in real time for `frames` frames, counted from 0 for `input`, and gives their
/// events.
fn play(
    training: &mut Training,
    frames: u32,
    mut input: impl FnMut(u32) -> Input,
) -> Vec<(u32, Event)> {
    training.set_paused(false);
    training.game_mut().take_final_frames();
    let mut events = Vec::new();
    for frame in 0..frames {
        training.advance(TICK, |_, _| input(frame)).unwrap();
        let played = training.game_mut().take_final_frames();
        assert_eq!(played.len(), 1, "a tick's time pays for one frame");
        assert_eq!(
            played[0].state,
            training.overlay().state,
            "the overlay shows the match's own frame"
        );
        events.extend(played[0].events.iter().map(|event| (frame, *event)));
    }
    events
}

/// Plays what the first seat of `dojo` presses.
fn perform(training: &mut Training, dojo: &Dojo, frames: u32) -> Vec<(u32, Event)> {
    let script = dojo.prepare().1;
    play(training, frames, |frame| script.input(PLAYER, frame))
}

fn contacts(events: &[(u32, Event)]) -> Vec<Hit> {
    events
        .iter()
        .filter_map(|(_, event)| if let Event::Hit(hit) = event { Some(*hit) } else { None })
        .collect()
}

fn idle(_: u32) -> Input {
    Input::default()
}
