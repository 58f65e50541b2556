//! Scripted fights, written as the scenario files that users write.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;

use coyote_content::{Content, Document};
use coyote_core::data::{Branch, FORMAT, Hazard, MatchItem, Move, Platform, Repeats, Rules};
use coyote_core::{Button, Events, MatchSetup};
use coyote_lab::{Scenario, Script, Soak};
use coyote_mechanics::Fx;
use coyote_rollback::Simulation;
use serde::de::DeserializeOwned;

use crate::Trace;

/// A wide floor whose top is at height 0.
pub const FLOOR: &str = "Box(center: (0, -0.5, 0), size: (120, 1, 120))";

static STOCK: LazyLock<Content> = LazyLock::new(Content::stock);
static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::from_dir(&Dojo::folder()).unwrap());

type Edit = Rc<dyn Fn(&mut Rules)>;

fn parsed<T: DeserializeOwned>(text: &str) -> T {
    Document::new("dojo", text).parse(FORMAT).unwrap_or_else(|error| panic!("{error}"))
}

/// A scenario under construction.
#[derive(Clone, Default)]
pub struct Dojo {
    solids: Vec<String>,
    fighters: Vec<String>,
    inputs: Vec<String>,
    edits: Vec<Edit>,
    is_stock: bool,
}

impl Dojo {
    /// The folder of the dojo's own content: three plain fighters, whose numbers stay put when the
    /// stock ones are balanced.
    pub fn folder() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("content")
    }

    /// Uses the stock fighters and tuning in place of the dojo's own.
    pub fn stock(self) -> Self {
        Self { is_stock: true, ..self }
    }

    /// A floor with nobody on it.
    pub fn flat() -> Self {
        Self::default().solid(FLOOR)
    }

    /// A `kind` at the origin who looks along x, and a duelist `distance` ahead who looks back.
    pub fn duel(kind: &str, distance: f64) -> Self {
        Self::flat().fighter(kind, [0.0; 3]).foe([distance, 0.0, 0.0])
    }

    /// Adds a solid, in RON.
    pub fn solid(mut self, solid: impl Into<String>) -> Self {
        self.solids.push(solid.into());
        self
    }

    /// Adds a platform, from its fields in RON.
    pub fn platform(self, fields: &str) -> Self {
        let platform: Platform = parsed(&format!("({fields})"));
        self.edit(move |rules| rules.arena.platforms.push(platform.clone()))
    }

    /// Adds a hazard, from its fields in RON.
    pub fn hazard(self, fields: &str) -> Self {
        let hazard: Hazard = parsed(&format!("(name: \"test\", {fields})"));
        self.edit(move |rules| rules.arena.hazards.push(hazard.clone()))
    }

    /// Adds an item from its fields in RON, and a `spot` for it to drop from.
    pub fn item(self, fields: &str, spot: [f64; 3]) -> Self {
        let supply = MatchItem::new("test", parsed(&format!("(format: 1, {fields})")));
        self.edit(move |rules| {
            rules.items.push(supply.clone());
            rules.arena.item_spots.push(spot.map(Fx::from_num).into());
        })
    }

    /// Adds an upright box by two opposite corners.
    pub fn block(self, min: [f64; 3], max: [f64; 3]) -> Self {
        let triple =
            |part: &dyn Fn(usize) -> f64| format!("({}, {}, {})", part(0), part(1), part(2));
        let (center, size) = (
            triple(&|axis| min[axis].midpoint(max[axis])),
            triple(&|axis| (max[axis] - min[axis]).abs().max(0.01)),
        );
        self.solid(format!("Box(center: {center}, size: {size})"))
    }

    /// Adds a fighter who looks along x.
    pub fn fighter(self, kind: &str, at: [f64; 3]) -> Self {
        self.fighter_with(kind, at, "")
    }

    /// Adds a duelist who looks back along x.
    pub fn foe(self, at: [f64; 3]) -> Self {
        self.fighter_with("duelist", at, "facing: (-1, 0)")
    }

    /// Adds a fighter with more `fields`, in RON.
    pub fn fighter_with(mut self, kind: &str, [x, y, z]: [f64; 3], fields: &str) -> Self {
        self.fighters.push(format!("(kind: {kind:?}, at: ({x}, {y}, {z}), {fields})"));
        self
    }

    /// Holds a button.
    pub fn hold(self, seat: usize, frames: RangeInclusive<u32>, button: Button) -> Self {
        self.row(seat, frames, format!("hold: [{button:?}]"))
    }

    /// Holds a button for one frame.
    pub fn tap(self, seat: usize, frame: u32, button: Button) -> Self {
        self.hold(seat, frame..=frame, button)
    }

    /// Pushes the stick along (x, z).
    pub fn steer(self, seat: usize, frames: RangeInclusive<u32>, [x, z]: [f64; 2]) -> Self {
        self.row(seat, frames, format!("stick: ({x}, {z})"))
    }

    fn row(mut self, seat: usize, frames: RangeInclusive<u32>, fields: String) -> Self {
        self.inputs.push(format!(
            "(seat: {seat}, from: {}, to: {}, {fields})",
            frames.start(),
            frames.end()
        ));
        self
    }

    /// Changes the rules.
    pub fn edit(mut self, edit: impl Fn(&mut Rules) + 'static) -> Self {
        self.edits.push(Rc::new(edit));
        self
    }

    /// Gives `seat` a new move on Heavy, from its fields in RON.
    pub fn heavy(self, seat: usize, fields: &str) -> Self {
        self.moves(seat, &format!("(name: \"test\", {fields})"))
    }

    /// Gives `seat` new moves, from a list of them in RON. The first is on Heavy.
    pub fn moves(self, seat: usize, list: &str) -> Self {
        let moves: Vec<Move> = parsed(&format!("[{list}]"));
        self.edit(move |rules| {
            let fighter = &mut rules.roster[seat].fighter;
            fighter.buttons.heavy.clone_from(&moves[0].name);
            fighter.moves.extend(moves.clone());
        })
    }

    /// Gives `seat` variants, from a list of them in RON.
    pub fn variants(self, seat: usize, list: &str) -> Self {
        let variants: Vec<Branch> = parsed(&format!("[{list}]"));
        self.edit(move |rules| rules.roster[seat].fighter.variants.clone_from(&variants))
    }

    /// Makes repeats worse, by these fields in RON.
    pub fn repeats(self, fields: &str) -> Self {
        let repeats: Repeats = parsed(&format!("({fields})"));
        self.edit(move |rules| rules.tuning.repeats = Some(repeats))
    }

    /// Gives `seat` a Heavy that does `hit` in a ball from 0.4 to 1.6 m ahead, on its frames from 2
    /// on, for `active` frames.
    pub fn jab(self, seat: usize, active: u16, hit: &str) -> Self {
        self.shape(seat, active, hit, "shape: Sphere(center: (1, 1, 0), radius: 0.6)")
    }

    /// Like [`jab`](Self::jab), with the fields of another hitbox.
    pub fn shape(self, seat: usize, active: u16, hit: &str, hitbox: &str) -> Self {
        self.heavy(
            seat,
            &format!("startup: 2, active: {active}, recovery: 5, hits: [(hit: ({hit}), hitboxes: [({hitbox})])]"),
        )
    }

    /// The scenario's file.
    pub fn text(&self, frames: u32) -> String {
        let [solids, fighters, inputs] =
            [&self.solids, &self.fighters, &self.inputs].map(|list| list.join(",\n"));
        format!(
            "(format: 1, frames: {frames},\nsolids: [{solids}],\nfighters: [{fighters}],\ninputs: [{inputs}])"
        )
    }

    /// The match and its inputs.
    pub fn prepare(&self) -> (Simulation, Script) {
        let scenario = Scenario::read(
            &Document::new("dojo", &self.text(1)),
            if self.is_stock { &STOCK } else { &CONTENT },
        )
        .unwrap_or_else(|error| panic!("{error}"));
        let mut rules = scenario.setup.rules().clone();
        self.edits.iter().for_each(|edit| edit(&mut rules));
        (
            Simulation::new(MatchSetup::new(rules).unwrap_or_else(|problem| panic!("{problem}"))),
            scenario.script,
        )
    }

    /// Plays it straight with explaining on, and checks that it ends the same under rollback with
    /// explaining off.
    pub fn run(&self, frames: u32) -> Trace {
        let (simulation, script) = self.prepare();
        let trace =
            Trace::record(&simulation, frames, Events::explaining(), |frame| script.inputs(frame));
        let rolled = coyote_lab::synctest(&simulation, Soak::of(frames), 5, |seat, state| {
            script.input(seat, state.frame())
        });
        let rolled = rolled.expect("a synctest starts");
        assert_eq!(
            (rolled.desync, rolled.checksum),
            (None, trace.state(frames - 1).checksum()),
            "rollback changed the result"
        );
        trace
    }
}
