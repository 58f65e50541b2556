//! The big words under the cards: the countdown, who knocked whom out, and how a round ended.
//!
//! Invariant: an ending comes from a final cue, never from the predicted view, so it is never taken
//! back.

use bevy::prelude::*;
use coyote_core::{Event, FRAMES_PER_SECOND, OutCause, Phase, ScoreKind, Seat};

use super::{display_if, write};
use crate::display::{MatchDisplay, Purpose};
use crate::flow::CurrentDisplay;
use crate::lettering::Lettering;
use crate::scene::SceneSet;
use crate::theme::{CREAM, INK, UiLayout, text};
use crate::words::{display_name, join_names, mode_text, stage_title, tr, variant_text};

const FIGHT_FRAMES: u32 = 40;
const CAPTION_FRAMES: u32 = 120;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, announce.in_set(SceneSet::Paint));
}

/// The latest announcement, and the range of frames for which it stays.
#[derive(Component, Default)]
pub struct Banner {
    words: String,
    caption: String,
    frames: std::ops::Range<u32>,
    /// The frame of the latest knockout.
    last_out: Option<u32>,
}

#[derive(Component)]
struct Caption;

/// Spawns the caption and the big words at the top of `column`. Each takes room only while it is
/// shown, so a caption stays close under the cards and off the arena's middle.
pub(super) fn spawn(column: &mut ChildSpawnerCommands, layout: UiLayout) {
    let size = if layout.is_touch { 0.75 } else { 1.0 };
    let centred = TextLayout::justify(Justify::Center);
    let plate = Node {
        padding: UiRect::axes(px(14), px(3)),
        border_radius: BorderRadius::all(px(10)),
        ..default()
    };
    column.spawn((
        plate,
        BackgroundColor(INK.with_alpha(0.9)),
        children![(Caption, text("", 26.0 * size, CREAM), centred)],
    ));
    column.spawn((Banner::default(), Lettering::new("3", 110.0 * size)));
}

fn announce(
    display: Res<CurrentDisplay>,
    banner: Single<(&mut Banner, &mut Lettering, Entity)>,
    caption: Single<(&mut Text, &ChildOf), With<Caption>>,
    mut nodes: Query<&mut Node>,
) {
    let (mut banner, mut lettering, entity) = banner.into_inner();
    banner.follow(&display);
    let late: Vec<_> = display
        .players
        .iter()
        .filter(|player| player.is_late)
        .map(|player| player.name.as_str())
        .collect();
    let (words, line) = match display.view.phase {
        // The lesson's panel is in this place.
        _ if display.purpose == Purpose::Lesson => default(),
        _ if let Some((caption, (_, left))) = display.pause_caption().zip(display.pause) => {
            let count = left.as_secs_f32().ceil() as u32;
            (if count <= 3 { count.to_string() } else { String::new() }, caption)
        }
        _ if !late.is_empty() => (String::new(), tr!("waiting-for", who = join_names(&late))),
        _ if display.connecting => (String::new(), tr!("connecting")),
        Phase::Countdown => (
            display.view.clock.div_ceil(FRAMES_PER_SECOND).clamp(1, 3).to_string(),
            objective(&display),
        ),
        _ if banner.frames.contains(&display.view.frame) => {
            (banner.words.clone(), banner.caption.clone())
        }
        _ => default(),
    };
    if let Ok(mut node) = nodes.get_mut(entity) {
        display_if(&mut node, !words.is_empty());
    }
    if !words.is_empty() && lettering.words != words {
        lettering.words = words;
    }
    let (mut caption, plate) = caption.into_inner();
    write(&mut caption, &line);
    if let Ok(mut plate) = nodes.get_mut(plate.parent()) {
        display_if(&mut plate, !line.is_empty());
    }
}

/// The round's objective, with the arena's name if arenas change between rounds.
fn objective(display: &MatchDisplay) -> String {
    let score = display.score(Seat::ALL[0]);
    let count = if score.kind == ScoreKind::RoundWins { display.view.round } else { score.target };
    let objective = mode_text("task", display.mode(), count);
    if let Some(stage) = display.stage {
        format!("{} · {objective}", stage_title(stage))
    } else if display.setup().rules().tour.is_empty() {
        objective
    } else {
        format!("{objective}: {}", display_name(display.arena().0))
    }
}

fn knockout_caption(
    display: &MatchDisplay,
    seat: Seat,
    cause: OutCause,
    by: Option<Seat>,
) -> String {
    let name = |seat: Seat| &display.players[seat.index()].name;
    match (by, cause) {
        (Some(by), _) => tr!("knocks-out", by = name(by), name = name(seat)),
        (None, OutCause::Bounds) => tr!("falls", name = name(seat)),
        (None, OutCause::Crushed) => tr!("is-crushed", name = name(seat)),
        (None, _) => tr!("is-out", name = name(seat)),
    }
}

impl Banner {
    fn follow(&mut self, display: &MatchDisplay) {
        for cue in display.started() {
            let (words, caption, frames) = match cue.event {
                Event::Out { actor, cause, by, .. } => {
                    self.last_out = Some(cue.frame);
                    // A knockout after the round has ended must not replace its result.
                    if !self.words.is_empty() && self.frames.contains(&cue.frame) {
                        continue;
                    }
                    (String::new(), knockout_caption(display, actor, cause, by), CAPTION_FRAMES)
                }
                Event::HillMove => (String::new(), tr!("hill-moved"), CAPTION_FRAMES),
                Event::RoundStart { .. } => (tr!("banner-fight"), String::new(), FIGHT_FRAMES),
                Event::RoundEnd { winner, .. } => {
                    let score = display
                        .setup()
                        .seats()
                        .map(|seat| display.score(seat))
                        .max_by_key(|score| score.count)
                        .expect("a match has seats");
                    let words = match score.kind {
                        ScoreKind::Points if score.count >= score.target => {
                            variant_text("reached", display.mode())
                        }
                        ScoreKind::Points => tr!("banner-time"),
                        _ if self.last_out == Some(cue.frame) => tr!("banner-knockout"),
                        _ => tr!("banner-time"),
                    };
                    let caption = match winner.map(|team| display.team_title(team)) {
                        None => tr!("a-draw"),
                        Some(who) if score.kind == ScoreKind::RoundWins => {
                            tr!("round-to", who = who)
                        }
                        Some(who) => tr!("match-to", who = who),
                    };
                    (words, caption, display.setup().rules().options.pause_frames.into())
                }
                _ => continue,
            };
            self.words = words;
            self.caption = caption;
            self.frames = cue.frame..cue.frame + frames;
        }
    }
}
