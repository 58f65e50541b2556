//! What is written over a match: the cards, the clock, the pause menu and the hill's captions.

use std::time::Duration;

use bevy::prelude::*;
use coyote_bot::Level;
use coyote_core::view::HillView;
use coyote_core::{Mode, Phase};
use coyote_net::MemoryNetwork;
use tempfile::TempDir;

use super::Harness;
use crate::controls::InputDevice;
use crate::flow::{LocalAction, PlayerKind, Screen};
use crate::hud::Card;
use crate::menu::{MenuAction, OpenPage, Widget};
use crate::options::Options;
use crate::render::Canvas;
use crate::scene::{SharedCamera, number, point};

const SCREENS: [(Vec2, bool); 3] = [
    (Vec2::new(1280.0, 720.0), false),
    (Vec2::new(844.0, 390.0), true),
    (Vec2::new(390.0, 844.0), true),
];

/// Where a point of the arena is drawn in a window of this `size`.
fn on_screen(harness: &mut Harness, at: Vec3, size: Vec2) -> Vec2 {
    let world = harness.app.world_mut();
    let mut cameras = world.query_filtered::<(&Projection, &Transform), With<SharedCamera>>();
    let (lens, eye) = cameras.single(world).unwrap();
    let clip = (lens.get_clip_from_view() * eye.to_matrix().inverse()).project_point3(at);
    (clip.xy() * Vec2::new(0.5, -0.5) + 0.5) * size
}

/// A match of two people who stand still, in rounds of two seconds.
fn idle_duel(config: &TempDir, screen: (Vec2, bool)) -> Harness {
    let mut options = Options::default();
    options.terms.round_frames = Some(120);
    let mut harness = Harness::laid_out(config, options, &MemoryNetwork::new(0));
    harness.config().slots[1].player_kind = PlayerKind::Human(InputDevice::SecondKeys);
    harness.resize(screen);
    harness.activate(MenuAction::Local(LocalAction::Start));
    harness
}

#[test]
fn each_round_starts_with_every_card_on_its_fighters_side_and_ends_at_0_00() {
    for screen in SCREENS {
        let config = TempDir::new().unwrap();
        let mut harness = idle_duel(&config, screen);
        let sides = [1, 2].map(|round| {
            harness.wait_until(Duration::from_millis(100), |harness| {
                harness.view().round == round && harness.view().phase == Phase::Fight
            });
            let world = harness.app.world_mut();
            let cards = Vec::from_iter(
                world.query::<(Entity, &Card)>().iter(world).map(|(id, card)| (id, card.0)),
            );
            let is_left = |harness: &Harness, seat: usize| {
                point(harness.view().fighters[seat].position).x < 0.0
            };
            for (card, seat) in cards {
                let is_card_left = harness.place_of(card).center().x < screen.0.x / 2.0;
                assert_eq!(is_card_left, is_left(&harness, seat.index()));
            }
            let side = is_left(&harness, 0);
            harness.wait_until(Duration::from_millis(100), |harness| {
                harness.view().phase != Phase::Fight
            });
            harness.frames(5);
            assert!(harness.shows("0:00"), "{:?}", harness.texts());
            side
        });
        assert_ne!(sides[0], sides[1], "the fighters swap sides");
    }
}

#[test]
fn the_pause_menu_leaves_the_score_the_clock_and_the_fighters_in_sight() {
    for screen in SCREENS {
        let config = TempDir::new().unwrap();
        let mut harness = idle_duel(&config, screen);
        harness.config().slots[2..]
            .iter_mut()
            .for_each(|slot| slot.player_kind = PlayerKind::Bot(Level::Easy));
        harness.activate(MenuAction::Local(LocalAction::Start));
        harness.activate(MenuAction::Open(Screen::Pause));
        harness.frames(90);
        assert!(["Duelist", "0:02"].iter().all(|words| harness.ink_of(words).is_some()));
        assert!(harness.get::<OpenPage>().0.as_ref().unwrap().panels.is_empty());
        let world = harness.app.world_mut();
        let mut covers = world.query_filtered::<Entity, Or<(With<Widget>, With<Card>)>>();
        let covers = Vec::from_iter(covers.iter(world));
        for fighter in harness.view().fighters {
            let at = on_screen(&mut harness, point(fighter.position) + Vec3::Y, screen.0);
            assert!(Rect::from_corners(Vec2::ZERO, screen.0).contains(at));
            assert!(
                covers.iter().all(|cover| !harness.place_of(*cover).contains(at)),
                "{screen:?}"
            );
        }
    }
}

/// Hill on the glacier, in teams of two. The first player stands still, and bots play the rest.
fn hill_in_teams(config: &TempDir) -> Harness {
    let mut options = Options::default();
    options.ask_for(Some(Mode::Hill), false, false);
    options.terms.arena = Some("glacier".into());
    let mut harness = Harness::laid_out(config, options, &MemoryNetwork::new(0));
    for (seat, slot) in harness.config().slots.iter_mut().enumerate() {
        slot.team = Some(seat as u8 % 2);
        if seat > 0 {
            slot.player_kind = PlayerKind::Bot(if seat == 2 { Level::Hard } else { Level::Easy });
        }
    }
    harness
}

#[test]
fn the_ring_is_darker_than_snow_and_no_caption_covers_it_or_tells_a_team_to_be_alone() {
    let config = TempDir::new().unwrap();
    let mut harness = hill_in_teams(&config);
    for screen in SCREENS.into_iter().cycle().take(4 * SCREENS.len()) {
        harness.resize(screen);
        harness.activate(MenuAction::Local(LocalAction::Start));
        harness.frames(30);
        let view = harness.view();
        let hill = HillView::new(harness.display().setup(), view.round, view.time).unwrap().now;
        let (middle, radius) = (point(hill.at), number(hill.radius));
        let caption = harness.ink_of("Hold the ring").unwrap();
        let far_edge = on_screen(&mut harness, middle - Vec3::Z * radius, screen.0);
        assert!(caption.max.y < far_edge.y && !harness.shows("alone"), "{screen:?}");

        let rim = harness.get::<Canvas>().0.iter().filter(|vertex| {
            (vertex.position.distance(middle) - radius).abs() < 0.05 && vertex.colour.alpha == 1.0
        });
        let lightest = rim.map(|vertex| vertex.colour.luminance()).reduce(f32::max).unwrap();
        assert!(view.hill_holder.is_some() || lightest < 0.3, "{lightest}");
    }
}

#[test]
fn the_results_of_hill_give_the_team_its_time_and_each_member_their_own() {
    let config = TempDir::new().unwrap();
    let mut harness = hill_in_teams(&config);
    harness.activate(MenuAction::Local(LocalAction::Start));
    harness.wait_until(Duration::from_millis(250), |harness| harness.shows("Rematch"));
    let lines = &harness.get::<OpenPage>().0.as_ref().unwrap().panels[0].lines;
    let held = |name: &str| -> u32 {
        lines.iter().find(|line| line.left == name).unwrap().cells[0].parse().unwrap()
    };
    let [team, idler, bot] = ["Team A", "Player 1", "Hard bot"].map(held);
    assert!(idler < team && bot <= team && idler + bot + 1 >= team, "{idler} and {bot} of {team}");
}
