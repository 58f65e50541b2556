//! The HUD over a match. It is redrawn from the `MatchDisplay`, so a rollback needs no handling.

mod banner;
mod cards;
mod dock;
mod fitted;
mod lesson;
mod meter;
mod name_tags;
mod rollback_graph;
mod scrubber;
mod side_panels;
mod timers;
mod touch_controls;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

#[cfg(test)]
pub use {banner::Banner, cards::Card, dock::DockPanel, name_tags::NamePlate};

use self::cards::{Grid, PauseButton};
use crate::flow::{CurrentDisplay, Screen};
use crate::scene::{SceneSet, SceneState};
use crate::theme::{INK, UiLayout, text, typeset};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        cards::plugin,
        name_tags::plugin,
        banner::plugin,
        dock::plugin,
        fitted::plugin,
        side_panels::plugin,
    ));
    app.add_plugins((
        meter::plugin,
        rollback_graph::plugin,
        scrubber::plugin,
        timers::plugin,
        touch_controls::plugin,
        lesson::plugin,
    ));
    let is_stale = |scene_state: Res<SceneState>, layout: Res<UiLayout>, scale: Res<UiScale>| {
        scene_state.is_new || layout.is_changed() || scale.is_changed()
    };
    app.configure_sets(
        Update,
        RebuildHud
            .after(SceneSet::Reset)
            .before(SceneSet::Pose)
            .run_if(resource_exists::<CurrentDisplay>)
            .run_if(is_stale.or_eager(has_new_names)),
    );
    app.add_systems(Update, clear.in_set(RebuildHud).before(SpawnHud))
        .configure_sets(Update, SpawnHud.in_set(RebuildHud));
    app.add_systems(Update, show_during_match.in_set(SceneSet::Flush));
}

/// Whether a seat has changed hands, as when a friend takes a bot's.
fn has_new_names(display: Option<Res<CurrentDisplay>>, mut shown: Local<Vec<String>>) -> bool {
    let names = || display.iter().flat_map(|it| &it.players).map(|player| &player.name);
    let is_new = !names().eq(&*shown);
    if is_new {
        *shown = names().cloned().collect();
    }
    is_new
}

/// Rebuilds the HUD. Runs when the scene is rebuilt, or the layout, the UI scale or a name changes.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct RebuildHud;

/// The systems of [`RebuildHud`] that spawn layers, after the old ones are despawned.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct SpawnHud;

fn clear(mut commands: Commands, layers: Query<Entity, With<Layer>>) {
    for layer in &layers {
        commands.entity(layer).despawn();
    }
}

/// A layer of the HUD. It fills the window, and is hidden under menus.
#[derive(Component)]
struct Layer;

/// One line of text that a system rewrites on every frame: its kind, and its index among the lines
/// of that kind. A line with no text takes no room.
#[derive(Component)]
struct HudText(TextKind, usize);

/// Which list or label a [`HudText`] belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TextKind {
    ContentFault,
    Message,
    Verdict,
    Legend,
    Input,
    Timer,
    Controls,
    Status,
    Keys,
    Lesson,
    Skip,
}

fn hud_text(kind: TextKind, number: usize, size: f32) -> impl Bundle {
    let node =
        Node { max_width: percent(100), justify_content: JustifyContent::Center, ..default() };
    (
        HudText(kind, number),
        node,
        children![(text("", size, INK), TextLayout::justify(Justify::Center))],
    )
}

/// A [`HudText`] with a dark background of its own.
fn boxed_text(kind: TextKind, number: usize, size: f32) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(px(9), px(3)),
        max_width: percent(100),
        border_radius: BorderRadius::all(px(5)),
        ..default()
    };
    (HudText(kind, number), node, BackgroundColor(INK), children![text("", size, INK)])
}

/// Writes the HUD's lines of text.
#[derive(SystemParam)]
struct HudTexts<'w, 's> {
    hud_texts: Query<'w, 's, (&'static HudText, &'static mut Node, &'static Children)>,
    texts: Query<'w, 's, (&'static mut Text, &'static mut TextColor)>,
}

impl HudTexts<'_, '_> {
    /// Sets every line of this kind to the text and colour that `reading` returns for its index.
    fn fill(&mut self, kind: TextKind, reading: impl Fn(usize) -> Option<(String, Color)>) {
        for (HudText(_, number), mut node, children) in
            self.hud_texts.iter_mut().filter(|(line, ..)| line.0 == kind)
        {
            let line = reading(*number);
            display_if(&mut node, line.is_some());
            if let (Some((words, colour)), Ok((mut text, mut tint))) =
                (line, self.texts.get_mut(children[0]))
            {
                write(&mut text, &words);
                tint.set_if_neq(TextColor(colour));
            }
        }
    }
}

fn display_if(node: &mut Mut<Node>, condition: bool) {
    node.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(if condition {
        Display::Flex
    } else {
        Display::None
    });
}

fn stack(align_items: AlignItems, gap: u16) -> Node {
    Node { flex_direction: FlexDirection::Column, align_items, row_gap: px(gap), ..default() }
}

fn layer(node: Node) -> impl Bundle {
    (
        Layer,
        Node {
            position_type: PositionType::Absolute,
            width: percent(100),
            height: percent(100),
            ..node
        },
    )
}

type HiddenByMenus = Or<(With<Layer>, With<PauseButton>)>;

fn show_during_match(
    (screen, display): (Res<State<Screen>>, Option<Res<CurrentDisplay>>),
    mut nodes: Query<(&mut Visibility, Has<Grid>), HiddenByMenus>,
) {
    let keeps_cards = *screen == Screen::Pause && display.is_some_and(|it| it.pauses_under_cards());
    for (mut visibility, has_cards) in &mut nodes {
        visibility.set_if_neq(shown_if(*screen == Screen::Match || (has_cards && keeps_cards)));
    }
}

fn shown_if(condition: bool) -> Visibility {
    if condition { Visibility::Inherited } else { Visibility::Hidden }
}

/// Sets a text only if it differs, since a change lays it out again.
fn write(text: &mut Mut<Text>, words: &str) {
    let words = typeset(words);
    if text.0 != words {
        text.0 = words;
    }
}
