//! Galleries, their pictures, and looks from files.

use bevy::prelude::*;
use coyote_content::Content;
use coyote_net::MemoryNetwork;
use tempfile::TempDir;

use super::lab::DUELIST;
use super::menus::Hand;
use super::online::{client, joining, run_until};
use super::{Harness, launch};
use crate::flow::{Library, PickAction, PickTarget, RoomAction, Screen};
use crate::menu::{MenuAction, Widget};
use crate::options::Options;
use crate::platform::{Launch, PlatformEvent};
use crate::render::Model;
use crate::scene::fighter::FighterModel;
use crate::settings::Settings;

const FIGURE: &str = include_str!("../../../tests/samples/format-1/figures/gale.ron");
const GREEN: [u8; 3] = [0x10, 0xe0, 0x10];

impl Harness {
    /// The pixels of each card's picture, in the order of the choices.
    fn cards(&mut self) -> Vec<Vec<[u8; 4]>> {
        // One picture is drawn in each frame.
        self.frames(20);
        let world = self.app.world_mut();
        let mut cards = world.query::<(&Widget, &Children)>();
        let cards = cards.iter(world).filter_map(|(widget, children)| {
            let MenuAction::Pick(PickAction::Take(place)) = widget.0 else { return None };
            let image = world
                .resource::<Assets<Image>>()
                .get(&world.get::<ImageNode>(children[0])?.image)?;
            Some((place, image.data.as_ref()?.as_chunks().0.to_vec()))
        });
        std::collections::BTreeMap::from_iter(cards).into_values().collect()
    }
}

fn is_green(&[red, green, blue, _]: &[u8; 4]) -> bool {
    green > 150 && red < 40 && blue < 40
}

#[test]
fn every_fighter_has_a_silhouette_and_every_arena_a_picture_of_its_own() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Training));
    for (subject, count) in [(PickTarget::Foe, 5), (PickTarget::Arena, 7)] {
        harness.choose(Hand::Keyboard, MenuAction::Pick(PickAction::Browse(subject)));
        let cards = harness.cards();
        assert_eq!(cards.len(), count);
        let differ = |one: &[u8; 4], other: &[u8; 4]| {
            if subject == PickTarget::Arena {
                one != other
            } else {
                one[3].abs_diff(other[3]) > 128
            }
        };
        for (place, card) in cards.iter().enumerate() {
            for other in &cards[..place] {
                assert!(
                    card.iter().zip(other).filter(|(one, other)| differ(one, other)).count()
                        > card.len() / 25
                );
            }
        }
        assert_eq!(
            harness.choose(Hand::Keyboard, MenuAction::Pick(PickAction::Take(4))),
            Screen::Training
        );
    }
    assert!(
        harness.shows("Warden")
            && harness.shows("Millstone")
            && harness.display().arena().0 == "millstone"
    );
}

#[test]
fn a_dropped_look_changes_the_figure_and_not_the_rules() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), Options { training: true, ..default() });
    let rules = |harness: &Harness| harness.get::<Library>().rules("canyon", ["duelist"]).unwrap();
    let before = rules(&harness);
    let has_green_fur = |harness: &mut Harness| {
        let (world, green) =
            (harness.app.world_mut(), Color::srgb_u8(GREEN[0], GREEN[1], GREEN[2]).to_linear());
        let parts: Vec<Entity> = world
            .query_filtered::<&Children, With<FighterModel>>()
            .iter(world)
            .flatten()
            .copied()
            .collect();
        parts.into_iter().any(|part| {
            world.get::<Model>(part).unwrap().vertices.iter().any(|vertex| vertex.colour == green)
        })
    };
    harness
        .app
        .world_mut()
        .trigger(PlatformEvent::File { name: "gale.ron".into(), bytes: Ok(FIGURE.into()) });
    harness.frames(2);
    assert!(!has_green_fur(&mut harness) && harness.shows("nothing is called that"));
    harness
        .app
        .world_mut()
        .trigger(PlatformEvent::File { name: "duelist.ron".into(), bytes: Ok(FIGURE.into()) });
    harness.frames(2);
    assert!(has_green_fur(&mut harness), "{:?}", harness.texts());
    assert_eq!(rules(&harness), before);
}

#[test]
fn a_guest_picks_the_hosts_own_fighter_and_plays_in_the_hosts_own_arena() {
    let (network, configs, mut content) =
        (MemoryNetwork::new(0), [(); 2].map(|()| TempDir::new().unwrap()), Content::stock());
    let arena = include_str!("../../../assets/arenas/quarry.ron");
    for (name, text) in
        [("gale.ron", DUELIST), ("gale.ron", FIGURE), ("abyss.ron", arena), ("zenith.ron", arena)]
    {
        content.add_file(name, text).unwrap();
    }
    let options = Options { join: Some("http://memory/#den".parse().unwrap()), ..default() };
    let host = Launch { content, ..launch(configs[0].path(), options) };
    let mut clients =
        vec![Harness::launch(host, |app| _ = app.insert_resource(joining(network.clone())))];
    run_until(&mut clients, |clients| clients[0].shows("On this device"));
    clients.push(client(&network, &configs[1], "Guest"));
    run_until(&mut clients, |clients| clients[1].shows("Abyss"));

    let guest = &mut clients[1];
    guest.settings().fighter = "warden".into();
    guest.choose(Hand::Keyboard, MenuAction::Pick(PickAction::Browse(PickTarget::Own)));
    let greens = Vec::from_iter(guest.cards().iter().map(|card| card.iter().any(is_green)));
    assert_eq!(greens, [false, true, false, false, false, false]);
    guest.choose(Hand::Keyboard, MenuAction::Pick(PickAction::Take(1)));
    for action in [PickAction::Browse(PickTarget::Arena), PickAction::Take(8)] {
        clients[0].choose(Hand::Keyboard, MenuAction::Pick(action));
    }
    run_until(&mut clients, |clients| clients[1].shows("Zenith"));
    clients
        .iter_mut()
        .for_each(|client| _ = client.choose(Hand::Keyboard, MenuAction::Room(RoomAction::Ready)));
    run_until(&mut clients, |clients| {
        clients.iter().all(|client| client.screen() == Screen::Match)
    });
    assert_eq!(
        (&*clients[0].display().setup().rules().roster[1].kind, clients[1].display().arena().0),
        ("gale", "zenith")
    );

    clients[1].tap_key(KeyCode::Escape);
    clients[1].choose(Hand::Keyboard, MenuAction::Room(RoomAction::LeaveMatch));
    clients[1].frames(2);
    assert!(
        clients[1].get::<Library>().fighter("gale").is_err(),
        "outside the room it has its own again"
    );
    assert_eq!(clients[1].get::<Settings>().fighter(clients[1].get::<Library>()), "warden");
}

#[test]
fn the_largest_arena_is_drawn_with_few_triangles() {
    let (config, mut content) = (TempDir::new().unwrap(), Content::stock());
    let solids = "Cylinder(center: (0, -10, 0), radius: 400, height: 20),".repeat(1024);
    let spawns = "(at: (-3, 0, 0), facing: (1, 0)), (at: (3, 0, 0), facing: (1, 0)),".repeat(2);
    let bounds = "(min: (-20, -7, -20), max: (20, 30, 20))";
    content
        .add_file(
            "aaa.ron",
            format!("(format: 1, bounds: {bounds}, spawns: [{spawns}], solids: [{solids}])"),
        )
        .unwrap();
    let mut options = Options { training: true, ..default() };
    options.terms.arena = Some("aaa".into());
    let mut harness = Harness::launch(Launch { content, ..launch(config.path(), options) }, |_| {});
    let world = harness.app.world_mut();
    let vertices: usize =
        world.query::<&Model>().iter(world).map(|model| model.vertices.len()).sum();
    assert!((600_000..2_000_000).contains(&vertices), "{vertices}");
}
