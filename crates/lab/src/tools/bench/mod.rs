//! Times a step, a rollback and a seek. The benchmark runs the same natively and in a browser.

mod rollbacks;

use std::fmt;
use std::hint::black_box;

use coyote_bot::Level;
use coyote_content::{Content, Ruleset};
use coyote_core::data::{Arena, MatchKind, Rules, Solid, Spawn};
use coyote_core::{Events, FRAMES_PER_SECOND, Input, Inputs, MatchSetup, Mode, State};
use coyote_mechanics::{Fx, Vec3};
use coyote_replay::{Recorder, Replay};
use coyote_rollback::{Frame, Happenings, INPUT_DELAY, Match, Simulation, Summary};
use serde::Serialize;
use web_time::Instant;

use crate::{Bots, LabError, Timeline};

/// The solids of the standard workload.
pub const BENCH_SOLIDS: u16 = 24;
const FRAMES: u32 = 3 * 60 * FRAMES_PER_SECOND as u32;
const STRAIGHT_RUNS: usize = 5;
/// The baseline has a floor and pillars 0 to 22.
const LAST_BASELINE_PILLAR: i32 = 22;
/// The turn from one pillar to the next, in hundredths of a degree.
const GOLDEN_ANGLE: i32 = 13_751;
const SEEKS: usize = 200;
/// The game works out the overlay of this many frames before the one that it shows.
const TRAIL_FRAMES: u32 = 12;

/// The result of [`bench`]. It serializes to the line of `coyote bench --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Timings {
    /// How long the match was.
    pub frames: u32,
    /// How many hits landed in the match.
    pub hits: u32,
    /// How many solids the match's arena had.
    pub solids: usize,
    /// The size of one state.
    pub state_bytes: usize,
    /// The mean step, in the median of five straight runs.
    pub step_ns: u128,
    /// The median rollback as a match plays it: a packet corrects a prediction, and GGRS and the
    /// journal go back eight frames and play nine.
    pub rollback_p50_ns: u128,
    /// The 99th percentile of those rollbacks.
    pub rollback_p99_ns: u128,
    /// The median of the bare work in a rollback: one load, nine saved steps and one checksum.
    pub bare_rollback_p50_ns: u128,
    /// The size of the match's replay.
    pub replay_bytes: usize,
    /// The time to read that replay, and to simulate it once for its keyframes.
    pub open_ns: u128,
    /// The slowest of 200 seeks in the replay, each with its picture and its overlay.
    pub seek_max_ns: u128,
    /// The busiest match that the content allows.
    pub busiest: Busiest,
}

/// Four fighters with summons and every item, in the arena with the most platforms that move.
#[derive(Clone, Debug, Serialize)]
pub struct Busiest {
    /// The arena's name.
    pub arena: String,
    /// How many hits landed.
    pub hits: u32,
    /// The frames in which a summon stood.
    pub summon_frames: usize,
    /// The respawns, pickups and carried frames.
    #[serde(flatten)]
    pub happenings: Happenings,
    /// The median rollback.
    pub rollback_p50_ns: u128,
    /// The 99th percentile of those rollbacks.
    pub rollback_p99_ns: u128,
}

/// Has four of the hardest bots fight for three minutes, and times playing that again. They fight
/// in `arena`, or else on a floor with pillars, which make `solids` in all.
pub fn bench(content: &Content, arena: Option<&str>, solids: u16) -> Result<Timings, LabError> {
    let fighters = content.fighter_names().into_iter().cycle().take(4);
    let mut rules = content.rules(arena.unwrap_or(content.arena_names()[0]), fighters)?;
    if arena.is_none() {
        rules.arena = pillars(solids);
    }
    let (simulation, frames, summary) = brawl(rules)?;
    let [rollback_p50_ns, rollback_p99_ns] = rollbacks::in_a_match(&simulation, &frames)?;
    let inputs = Vec::from_iter(frames.iter().map(|frame| frame.inputs));
    let (replay_bytes, open_ns, seek_max_ns) =
        seeks(&simulation, &frames).map_err(|error| LabError::Invalid(error.to_string()))?;
    Ok(Timings {
        frames: FRAMES,
        hits: summary.hits,
        solids: simulation.setup().rules().arena.solids.len(),
        state_bytes: size_of::<State>(),
        step_ns: step(&simulation, &inputs),
        rollback_p50_ns,
        rollback_p99_ns,
        bare_rollback_p50_ns: rollbacks::bare(&simulation, &frames)[0],
        replay_bytes,
        open_ns,
        seek_max_ns,
        busiest: busiest(content)?,
    })
}

fn brawl(mut rules: Rules) -> Result<(Simulation, Vec<Frame>, Summary), LabError> {
    // Nobody is out for long, and no pause makes frames cheap.
    rules.options.kind = MatchKind::Training;
    rules.options.pause_frames = 1;
    let simulation = Simulation::new(MatchSetup::new(rules)?);
    let mut bots = Bots::new(&simulation, Level::Hard, 0);
    let mut game = Match::local(simulation.clone())?.ending_at(Some(FRAMES));
    while !game.is_over() {
        // Online, nobody has an input for the first frames.
        game.tick(|seat, state| {
            let input = bots.input(seat, state);
            if state.frame() < u32::from(INPUT_DELAY) { Input::default() } else { input }
        })?;
    }
    Ok((simulation, game.take_final_frames(), game.summary().clone()))
}

fn busiest(content: &Content) -> Result<Busiest, LabError> {
    let motion = |name: &&str| {
        let platforms = content.arena(name).into_iter().flat_map(|arena| &arena.platforms);
        // A platform that turns costs more than one that travels.
        platforms
            .map(|platform| usize::from(platform.moves()) + usize::from(platform.spin.is_some()))
            .sum::<usize>()
    };
    let summons = |name: &&str| {
        content.fighter(name).is_ok_and(|kind| kind.moves.iter().any(|one| one.summon.is_some()))
    };
    let arena = content.arena_names().into_iter().max_by_key(motion);
    let kind = content.fighter_names().into_iter().max_by_key(summons);
    let mut rules = content.rules(arena.unwrap_or_default(), [kind.unwrap_or_default(); 4])?;
    content.apply_ruleset(&mut rules, &Ruleset::new(Some(Mode::Hill), true));
    let (simulation, frames, Summary { hits, happenings, .. }) = brawl(rules)?;
    let [rollback_p50_ns, rollback_p99_ns] = rollbacks::in_a_match(&simulation, &frames)?;
    Ok(Busiest {
        arena: simulation.setup().rules().arena_name.clone(),
        hits,
        summon_frames: frames
            .iter()
            .filter(|frame| frame.state.summons(simulation.setup()).next().is_some())
            .count(),
        happenings,
        rollback_p50_ns,
        rollback_p99_ns,
    })
}

/// The first 24 solids are those of the baseline. Any more fill the rest of its floor.
fn pillars(solids: u16) -> Arena {
    let block = |center, size: [i32; 3]| Solid::cuboid(center, size.map(Fx::int).into());
    let pillar = |number: i32| {
        let inner = number.min(LAST_BASELINE_PILLAR);
        let outer = number - inner;
        let radius = Fx::int(3) + Fx::ratio(2 * inner, 5) + Fx::ratio(17 * outer, solids.into());
        let degrees = Fx::ratio(number * GOLDEN_ANGLE % 36_000, 100);
        block(Vec3::new(degrees.cos() * radius, Fx::int(2), degrees.sin() * radius), [1, 4, 1])
    };
    let floor = block(Vec3::up(-Fx::HALF), [60, 1, 60]);
    let mut arena = Arena::from_solids(
        [floor].into_iter().chain((0..i32::from(solids) - 1).map(pillar)).collect(),
    );
    arena.spawns = [Vec3::X, -Vec3::X, Vec3::Z, -Vec3::Z]
        .map(|way| Spawn::new(way * Fx::ratio(3, 2), -way))
        .into();
    arena
}

fn timed(work: impl FnOnce()) -> u128 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos()
}

fn step(simulation: &Simulation, inputs: &[Inputs]) -> u128 {
    let mut runs = [(); STRAIGHT_RUNS].map(|()| {
        let mut state = simulation.first_state();
        let mut events = Events::default();
        timed(|| {
            for inputs in inputs {
                simulation.step(black_box(&mut state), inputs, &mut events);
            }
        })
    });
    runs.sort();
    runs[STRAIGHT_RUNS / 2] / inputs.len() as u128
}

fn seeks(
    simulation: &Simulation,
    frames: &[Frame],
) -> Result<(usize, u128, u128), Box<dyn std::error::Error>> {
    let mut recorder = Recorder::new(Vec::new(), simulation, &[])?;
    recorder.record(frames)?;
    let file = recorder.finish()?;
    let start = Instant::now();
    let replay = Replay::read(&file)?;
    let mut timeline = Timeline::new(replay.simulation().clone(), replay.inputs().to_vec());
    timeline.build(FRAMES);
    let opening = start.elapsed().as_nanos();
    let mut rng = fastrand::Rng::with_seed(0);
    let seek = |_| {
        let frame = rng.u32(TRAIL_FRAMES..FRAMES);
        timed(|| {
            black_box(replay.recorded_frame(frame));
            for frame in frame - TRAIL_FRAMES..=frame {
                black_box(timeline.overlay_at(frame));
            }
        })
    };
    Ok((file.len(), opening, (0..SEEKS).map(seek).max().unwrap_or_default()))
}

impl fmt::Display for Timings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let micros = |nanos: u128| nanos as f64 / 1e3;
        writeln!(
            out,
            "match           {} frames, {} hits, {} solids",
            self.frames, self.hits, self.solids
        )?;
        writeln!(out, "state           {} bytes", self.state_bytes)?;
        writeln!(out, "step            {:.2} µs", micros(self.step_ns))?;
        writeln!(
            out,
            "rollback        {:.1} µs, 99th percentile {:.1} µs",
            micros(self.rollback_p50_ns),
            micros(self.rollback_p99_ns)
        )?;
        writeln!(out, "its bare steps  {:.1} µs", micros(self.bare_rollback_p50_ns))?;
        let Busiest { arena, rollback_p50_ns: median, rollback_p99_ns: worst, .. } = &self.busiest;
        writeln!(
            out,
            "busiest case    {:.1} µs, 99th percentile {:.1} µs, in {arena}",
            micros(*median),
            micros(*worst)
        )?;
        writeln!(
            out,
            "replay          {} bytes, opened in {:.0} ms",
            self.replay_bytes,
            micros(self.open_ns) / 1e3
        )?;
        writeln!(out, "slowest seek    {:.2} ms", micros(self.seek_max_ns) / 1e3)
    }
}
